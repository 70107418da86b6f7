package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import jakarta.xml.bind.annotation.XmlRootElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.dmg.pmml.Array;
import org.dmg.pmml.PMMLObject;
import org.dmg.pmml.StringValue;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a bound element, with refusals that name it and its line. */
final class Markup {
    private Markup() {}

    static <T> T required(PMMLObject owner, @Nullable T part, String name) {
        if (part == null) {
            throw corrupt(owner, "has no " + name);
        }
        return part;
    }

    /** A number that may be infinite. */
    static double number(PMMLObject owner, @Nullable Object part, String name) {
        Object given = required(owner, part, name);
        try {
            double number = given instanceof Number parsed ? parsed.doubleValue() : parse(given.toString());
            if (Double.isNaN(number)) {
                // XML counts NaN as a number, so the file is sound.
                throw unsupported(owner, noNumber(given));
            }
            return number;
        } catch (NumberFormatException e) {
            throw corrupt(owner, noNumber(given));
        }
    }

    private static String noNumber(Object given) {
        return "has " + ModelRefusal.quote(given.toString()) + " where a number belongs";
    }

    static double numberOrNaN(String text) {
        try {
            return parse(text);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    /** Takes infinity as XML, R and Java write it. Java would also take 1d and 1f, which are labels. */
    static double parse(String text) {
        String number = text.strip();
        return switch (number) {
            case "INF", "+INF", "Inf", "inf", "Infinity" -> Double.POSITIVE_INFINITY;
            case "-INF", "-Inf", "-inf", "-Infinity" -> Double.NEGATIVE_INFINITY;
            case "NaN", "nan", "NA" -> Double.NaN;
            default -> {
                if (number.chars().anyMatch(c -> Character.isLetter(c) && c != 'e' && c != 'E')) {
                    throw new NumberFormatException(number);
                }
                yield Double.parseDouble(number);
            }
        };
    }

    /** Values stand between spaces. One that holds a space is in double quotes, and there {@code \"} is a quote. */
    static List<String> words(Array array) {
        List<String> words = new ArrayList<>();
        String text = Objects.toString(array.getValue(), "");
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) <= ' ') {
                continue;
            }
            boolean quoted = text.charAt(at) == '"';
            int start = quoted ? ++at : at;
            while (at < text.length()
                    && (quoted ? text.charAt(at) != '"' || text.charAt(at - 1) == '\\' : text.charAt(at) > ' ')) {
                at++;
            }
            if (quoted && at == text.length()) {
                throw corrupt(array, "has an unclosed quote");
            }
            words.add(text.substring(start, at).replace("\\\"", "\""));
            ModelLimit.CATEGORIES.check(words.size());
        }
        if (array.getN() != null && array.getN() != words.size()) {
            throw corrupt(array, "does not hold as many values as its n says");
        }
        return words;
    }

    /** Refuses an attribute that is there. */
    static void forbid(PMMLObject owner, @Nullable Object value, String attribute) {
        if (value != null) {
            throw unsupported(owner, attribute, value);
        }
    }

    static ModelFileException unsupported(PMMLObject owner, String attribute, Object value) {
        String written = value instanceof StringValue<?> keyword ? keyword.value() : value.toString();
        return unsupported(owner, "has " + attribute + "=" + ModelRefusal.quote(written));
    }

    static ModelFileException unsupported(PMMLObject owner, String what) {
        return ModelRefusal.unsupported("the " + nameOf(owner) + " " + what, lineOf(owner));
    }

    static ModelFileException corrupt(PMMLObject owner, String what) {
        return ModelRefusal.corrupt("the " + nameOf(owner) + " " + what, lineOf(owner));
    }

    static String nameOf(PMMLObject element) {
        XmlRootElement root = element.getClass().getAnnotation(XmlRootElement.class);
        return root != null ? root.name() : element.getClass().getSimpleName();
    }

    static int lineOf(PMMLObject element) {
        return element.hasLocator() ? element.getLocator().getLineNumber() : 0;
    }
}
