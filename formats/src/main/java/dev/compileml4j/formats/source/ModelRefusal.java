package dev.compileml4j.formats.source;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.formats.StatedLink;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The ways of turning a model file down. The caller puts the file's name in front. */
public final class ModelRefusal {
    private static final int MAX_QUOTED_CHARS = 80;

    private ModelRefusal() {}

    /** A file that holds no model, or holds one in a form that cannot be read. */
    public static ModelFileException notAModel(String sentence) {
        return new ModelFileException(ModelCode.NOT_A_MODEL.of(sentence));
    }

    public static ModelFileException corrupt(String cause) {
        return corrupt(cause, 0);
    }

    /** Line 0 is none. */
    public static ModelFileException corrupt(String cause, long line) {
        return new ModelFileException(ModelCode.MODEL_CORRUPT
                .of("the file is cut short or corrupt: " + cause + ". Save or copy the model again")
                .atLine(line));
    }

    /** A sound model that cannot be followed exactly. Distilling from its predictions always remains. */
    public static ModelFileException unsupported(String what) {
        return unsupported(what, 0);
    }

    public static ModelFileException unsupported(String what, long line) {
        String cause = what + ", which cannot be imported exactly. Add the model's predicted probability";
        return offeringTeacher(ModelCode.MODEL_UNSUPPORTED, cause + " to the table as a column,", line);
    }

    /** A model that gives something other than one risk figure a row. */
    private static ModelFileException wrongTask(String what) {
        String cause = what + "; only a binary classifier, or a regressor with one plain output, can be imported.";
        String remedy = " Train one of those, or add a probability column to the table";
        return offeringTeacher(ModelCode.MODEL_WRONG_TASK, cause + remedy, 0);
    }

    /** An objective that an importer does not take. */
    public static ModelFileException wrongObjective(String objective) {
        return wrongTask("the objective " + quote(objective) + " "
                + otherTask(objective).orElse("has a link that is not known here"));
    }

    public static ModelFileException wrongLink(String link) {
        return wrongTask("the model has the link " + quote(link));
    }

    /** The link that the user names for an objective that an importer does not know, unless it is for another task. */
    public static Link requireStatedLink(String objective, ModelReading reading) {
        if (otherTask(objective).isPresent()) {
            throw wrongObjective(objective);
        }
        return reading.link()
                .map(Link::of)
                .orElseThrow(() -> new ModelFileException(ModelCode.LINK_UNKNOWN.of(Sentence.of("the objective is "
                                + quote(objective) + ", and the file does not say what the trees add up to. Give ")
                        .then(Setting.LINK, StatedLink.LOGIT)
                        .then(" if that is the log-odds of a bad outcome, or ")
                        .then(Setting.LINK, StatedLink.IDENTITY)
                        .then(" if it is the prediction itself"))));
    }

    /** The libraries name their objectives alike. */
    private static Optional<String> otherTask(String objective) {
        if (mentions(objective, "rank", "pairlogit", "query", "lambdamart", "stochasticfilter", "groupquantile")) {
            return Optional.of("is for ranking within groups");
        } else if (mentions(objective, "multi", "uncertainty")) {
            return Optional.of("is for several classes or targets");
        } else if (mentions(objective, "poisson", "gamma", "tweedie", "survival", "cox", "loglin", "lambda")) {
            return Optional.of("has a log link");
        }
        return Optional.empty();
    }

    private static boolean mentions(String objective, String... words) {
        return Stream.of(words).anyMatch(objective.toLowerCase(Locale.ROOT)::contains);
    }

    /** A model with another number of classes, targets or outputs than a risk model has. */
    public static ModelFileException wrongCount(int count, String things) {
        return wrongTask("the model has " + count + " " + things);
    }

    /** Ends the words with the option that distils from a column of predictions. */
    static ModelFileException offeringTeacher(ModelCode code, String words, long line) {
        Sentence sentence = Sentence.of(words + " and compile with ").then(Setting.TEACHER_COLUMN);
        return new ModelFileException(code.of(sentence).atLine(line));
    }

    /** Text from the file, short enough for a message. */
    public static String quote(String text) {
        String shown = text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "..." : text;
        return "'" + shown.replaceAll("\\p{Cntrl}", "?") + "'";
    }
}
