package dev.compileml4j.compiler.table;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.model.design.ProtectedBasis;
import java.util.Optional;
import java.util.stream.Stream;

/** Points out inputs whose names suggest a class that lending law protects. It goes by whole words, and cannot see a proxy. */
public final class ProtectedNames {
    private ProtectedNames() {}

    public static Optional<Problem> warning(String column) {
        return Stream.of(ProtectedBasis.values())
                .filter(basis -> basis.isSuggestedBy(column))
                .findFirst()
                .map(basis -> CompileCode.PROTECTED_NAME
                        .of(Sentence.of("Column " + Records.quote(column)
                                        + " is an input, and its name suggests a protected class: "
                                        + basis.description()
                                        + ". Keep it out with ")
                                .then(Setting.PROHIBITED)
                                .then(", or name it in ")
                                .then(Setting.INCLUDE)
                                .then(" if you may use it."))
                        .inColumn(column));
    }
}
