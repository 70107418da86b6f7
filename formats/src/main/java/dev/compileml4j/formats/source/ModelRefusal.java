package dev.compileml4j.formats.source;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.formats.ModelFileException;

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
        Sentence sentence = Sentence.of(
                        what + ", which cannot be imported exactly. Add the model's predicted probability"
                                + " to the table as a column, and compile with ")
                .then(Setting.TEACHER_COLUMN);
        return new ModelFileException(ModelCode.MODEL_UNSUPPORTED.of(sentence).atLine(line));
    }

    /** A model that gives something other than one risk figure a row. */
    public static ModelFileException wrongTask(String what) {
        Sentence sentence = Sentence.of(
                        what + "; only a binary classifier, or a regressor with one plain output, can be"
                                + " imported. Train one of those, or add a probability column to the table and compile with ")
                .then(Setting.TEACHER_COLUMN);
        return new ModelFileException(ModelCode.MODEL_WRONG_TASK.of(sentence));
    }

    /** A model with another number of classes, targets or outputs than a risk model has. */
    public static ModelFileException wrongCount(int count, String things) {
        return wrongTask("the model has " + count + " " + things);
    }

    /** Text from the file, short enough for a message. */
    public static String quote(String text) {
        String shown = text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "..." : text;
        return "'" + shown.replaceAll("\\p{Cntrl}", "?") + "'";
    }
}
