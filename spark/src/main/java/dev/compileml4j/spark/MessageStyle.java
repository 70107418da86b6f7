package dev.compileml4j.spark;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import java.io.Serializable;
import java.util.Locale;

/**
 * How messages are worded for whoever asked for the decisions: the job, or a Java caller.
 *
 * @param table what they call the rows
 * @param namesFlags whether an option is the job's flag, or else a method of {@link SparkDecider}
 */
record MessageStyle(String table, boolean namesFlags) implements Serializable {
    static final MessageStyle JAVA = new MessageStyle("DataFrame", false);

    String message(Problem problem) {
        return namesFlags ? withFlags(problem) : problem.message();
    }

    static String withFlags(Problem problem) {
        return problem.message(MessageStyle::flag);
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
