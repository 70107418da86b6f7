package dev.compileml4j.compiler.input;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.notice.FlagWording;
import dev.compileml4j.model.notice.OwnWording;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ReasonEntry;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The wording of an artifact's notices, which a reason dictionary may change without a new compilation. */
public final class NoticeWording {
    private NoticeWording() {}

    /**
     * By column, for every input: the artifact's own wording, or else the dictionary's entry for it. A mask stays.
     * {@link OwnWording#recordedIn} keeps the result in an artifact.
     *
     * @throws dev.compileml4j.compiler.problems.CompileRefusal if the dictionary cannot be read or is ambiguous
     */
    public static Map<String, ColumnWording> of(
            ArtifactContent content, Optional<Path> dictionary, Consumer<Problem> warnings) {
        Map<String, ColumnWording> wording = new LinkedHashMap<>(OwnWording.of(content));
        ReasonDictionary read = dictionary.map(ReasonDictionary::read).orElse(ReasonDictionary.EMPTY);
        for (DictionaryColumn column : read.columns(content.features(), warnings)) {
            ColumnWording own =
                    column.over(wording.getOrDefault(column.input().column(), ColumnWording.NONE), ColumnWording.NONE);
            wording.put(column.input().column(), own);
            FlagWording.of(column.input(), own).forEach(flag -> {
                String name = content.features().names().get(flag.feature());
                if (flag.extras().suppress()
                        && !own.suppress()
                        && !content.reasons()
                                .getOrDefault(name, ReasonEntry.ABSENT)
                                .suppress()) {
                    throw CompileCode.SUPPRESSES_NOTHING.refusal(
                            read.source(),
                            Records.quote(name)
                                    + " is a flag, which can be suppressed alone only when the model is compiled. Compile with this dictionary, or remove its suppress");
                }
            });
        }
        return Collections.unmodifiableMap(wording);
    }
}
