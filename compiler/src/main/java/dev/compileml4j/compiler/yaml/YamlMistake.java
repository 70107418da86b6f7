package dev.compileml4j.compiler.yaml;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;

/** Something wrong on a line of a YAML file. Line 0 stands for the whole file. */
public final class YamlMistake extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int line;

    YamlMistake(int line, String sentence) {
        super(sentence, null, false, false);
        this.line = line;
    }

    public Problem in(String file) {
        return CompileCode.RECIPE_MISTAKE
                .of(String.valueOf(getMessage()))
                .inFile(file)
                .atLine(line);
    }
}
