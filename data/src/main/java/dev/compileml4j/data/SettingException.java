package dev.compileml4j.data;

import java.util.List;

/** An option whose value is out of range, or options that contradict each other. */
public final class SettingException extends IllegalArgumentException implements Refusal {
    private static final long serialVersionUID = 1L;

    private enum Code {
        BAD_SETTING
    }

    private final Problem problem;

    /** Takes a sentence that names the option. */
    public SettingException(Sentence sentence) {
        super(sentence.toString());
        this.problem = Problem.of(Code.BAD_SETTING, sentence);
    }

    @Override
    public List<Problem> problems() {
        return List.of(problem);
    }
}
