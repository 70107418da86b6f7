package dev.compileml4j.spark;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import java.io.Serializable;
import java.util.Locale;

/**
 * Whoever asked for the decisions, and so how messages are put.
 *
 * @param table what they call the rows
 * @param namesFlags whether an option is the job's flag, or else a method of {@link SparkDecider}
 */
record Audience(String table, boolean namesFlags) implements Serializable {
    static final Audience JAVA = new Audience("DataFrame", false);

    String message(Problem problem) {
        return namesFlags ? withFlags(problem) : problem.message();
    }

    static String withFlags(Problem problem) {
        return problem.message(Audience::flag);
    }

    private static String flag(Sentence.Mention mention) {
        String flag = switch (mention.setting()) {
            case DECIMAL_MARK -> "--decimal";
            case COLUMN_NAMES -> "--names";
            default -> "--" + mention.setting().name().toLowerCase(Locale.ROOT).replace('_', '-');
        };
        return mention.value().isEmpty() ? flag : flag + " " + mention.value();
    }
}
