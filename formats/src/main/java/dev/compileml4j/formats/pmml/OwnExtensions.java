package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dmg.pmml.DerivedField;
import org.dmg.pmml.Extension;
import org.dmg.pmml.scorecard.Scorecard;
import org.xml.sax.Attributes;

/** The Extensions with which the export of an artifact says what the standard has no words for. */
final class OwnExtensions {
    private static final String EXTENDER = "compileml4j";
    private static final Pattern KNOT = Pattern.compile("(-?\\d{1,18}):(\\d{1,7})");

    private OwnExtensions() {}

    static boolean isOne(String element, Attributes attributes) {
        return element.equals("Extension") && EXTENDER.equals(attributes.getValue("extender"));
    }

    /** The points that make a score of 1. */
    static OptionalLong microScale(Scorecard scorecard) {
        return value(scorecard.getExtensions(), "micro_scale").stream()
                .mapToLong(text -> {
                    if (!text.matches("[1-9]\\d{0,15}")) {
                        throw Markup.corrupt(scorecard, "has the micro_scale " + ModelRefusal.quote(text));
                    }
                    return Long.parseLong(text);
                })
                .findFirst();
    }

    /** The table from the score, in those points, to the PD. */
    static Optional<Calibration> pdTable(Scorecard scorecard) {
        return value(scorecard.getExtensions(), "pd_table")
                .map(text -> parsePdTable(text.split(" ", -1))
                        .orElseThrow(() -> Markup.corrupt(scorecard, "has a pd_table that is no table of rising PDs")));
    }

    private static Optional<Calibration> parsePdTable(String[] words) {
        List<Long> micro = new ArrayList<>();
        List<Long> ppm = new ArrayList<>();
        long lastMicro = Long.MIN_VALUE;
        long lastPpm = 0;
        for (int word = 1; word < words.length; word++) {
            Matcher knot = KNOT.matcher(words[word]);
            if (!knot.matches()
                    || Long.parseLong(knot.group(1)) <= lastMicro
                    || Long.parseLong(knot.group(2)) < lastPpm) {
                return Optional.empty();
            }
            lastMicro = Long.parseLong(knot.group(1));
            lastPpm = Long.parseLong(knot.group(2));
            micro.add(lastMicro);
            ppm.add(lastPpm);
        }
        boolean sound = !micro.isEmpty()
                && lastPpm <= Calibration.PPM
                && Math.max(-micro.get(0), lastMicro) <= Limits.MAX_KNOT_MICRO;
        return Stream.of(Calibration.Mode.values())
                .filter(mode -> sound && mode.spelling().equals(words[0]))
                .findFirst()
                .map(mode -> new Calibration(mode, micro, ppm));
    }

    /** The column whose label a derived field gives, by the rules of the input contract. */
    static Optional<String> labelOf(DerivedField field) {
        return value(field.getExtensions(), "label_of");
    }

    /** Whether a text is not a label, but what such a field gives for a number that the contract refuses. */
    static boolean standsForRefusal(String text) {
        return text.endsWith("(a number in place of a label)");
    }

    /** No other vendor's Extension gets as far as a bound element. */
    private static Optional<String> value(List<Extension> extensions, String name) {
        return extensions.stream()
                .filter(extension -> name.equals(extension.getName()))
                .flatMap(extension -> Stream.ofNullable(extension.getValue()))
                .findFirst();
    }
}
