package dev.compileml4j.export.program;

import static java.util.stream.Collectors.joining;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.NumberRange;
import dev.compileml4j.runtime.json.ShortestDouble;

/** Tells the programmer who calls an export what to give for one column, in text that is safe in any comment. */
final class InputComment {
    private InputComment() {}

    /** Such as {@code rate: a number in %, so 19% is 19. Training saw 5.42 to 24.59.} */
    static String of(Input input) {
        return CommentText.harmless(input.column()) + ": " + type(input);
    }

    private static String type(Input input) {
        if (input instanceof Input.TextCategory category) {
            return category.isBoolean() ? "a boolean." : "a category, as text.";
        }
        if (!(input instanceof Input.Numeric number)) {
            return "a category, as a number.";
        }
        String specialCodes = number.specialValues().stream()
                .map(special -> ShortestDouble.brief(special.value()))
                .collect(joining(", "));
        return quantity(number)
                + number.range().map(InputComment::range).orElse("")
                + (specialCodes.isEmpty() ? "" : " Special codes: " + specialCodes + ".");
    }

    private static String quantity(Input.Numeric number) {
        String unit = number.form().unit();
        if (unit.isEmpty()) {
            return number.form().readsBooleans() ? "a number, or a boolean for 1 or 0." : "a number.";
        }
        return "a number in " + CommentText.spelled(unit) + (unit.equals("%") ? ", so 19% is 19." : ".");
    }

    private static String range(NumberRange range) {
        return " Training saw " + ShortestDouble.brief(range.least()) + " to " + ShortestDouble.brief(range.greatest())
                + ".";
    }
}
