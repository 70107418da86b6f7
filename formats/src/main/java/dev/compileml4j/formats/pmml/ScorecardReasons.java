package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.pmml.CaseTable.Case;
import dev.compileml4j.formats.pmml.RecordRegion.Extent;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceScorecard;
import dev.compileml4j.formats.source.ValueSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.dmg.pmml.scorecard.Attribute;
import org.dmg.pmml.scorecard.Characteristic;
import org.dmg.pmml.scorecard.Scorecard;

/**
 * Restates a scorecard's reason codes by input. The standard has a code for each characteristic or attribute, and an
 * artifact has one for each column and one for its gap.
 */
final class ScorecardReasons {
    private static final int MOST_CODES_JOINED = 8;

    private final Scorecard scorecard;
    private final boolean lowIsAdverse;
    private final boolean isOwnExport;

    /** By input, the characteristics that test it alone. */
    private final Map<InputField, List<List<Bin>>> own = new LinkedHashMap<>();

    /** By input, the codes of the characteristics that test it together with another. */
    private final Map<InputField, Set<String>> shared = new LinkedHashMap<>();

    /** @param shortfall how many points worse than the baseline score; NaN if that is not one known number */
    private record Bin(Extent extent, Optional<String> code, double shortfall) {
        boolean canBeAReason() {
            return !(shortfall <= 0);
        }
    }

    ScorecardReasons(Scorecard scorecard) {
        this.scorecard = scorecard;
        isOwnExport = OwnExtensions.microScale(scorecard).isPresent();
        lowIsAdverse = scorecard.getReasonCodeAlgorithm() == Scorecard.ReasonCodeAlgorithm.POINTS_BELOW;
    }

    /** @param matched the position of the attribute that each record matches */
    void add(Characteristic characteristic, CaseTable matched) {
        if (!scorecard.isUseReasonCodes() || !(matched instanceof CaseTable.Fork fork)) {
            return;
        }
        Set<InputField> tested = fork.fields();
        if (tested.size() > 1) {
            List<String> codes = characteristic.getAttributes().stream()
                    .map(attribute -> bin(characteristic, attribute, Extent.ANY))
                    .filter(Bin::canBeAReason)
                    .flatMap(bin -> bin.code.stream())
                    .toList();
            tested.forEach(field -> shared.computeIfAbsent(field, unused -> new LinkedHashSet<>())
                    .addAll(codes));
            return;
        }
        List<Bin> bins = new ArrayList<>();
        for (Case each : fork.cases()) {
            double position = ((CaseTable.Result) each.next()).number();
            if (!Double.isNaN(position)) {
                bins.add(bin(characteristic, characteristic.getAttributes().get((int) position), each.extent()));
            }
        }
        own.computeIfAbsent(fork.field(), unused -> new ArrayList<>()).add(bins);
    }

    private Bin bin(Characteristic characteristic, Attribute attribute, Extent extent) {
        Optional<String> code = Optional.ofNullable(attribute.getReasonCode())
                .or(() -> Optional.ofNullable(characteristic.getReasonCode()))
                .map(String::strip)
                .filter(text -> !text.isEmpty());
        Number baseline = characteristic.getBaselineScore() != null
                ? characteristic.getBaselineScore()
                : scorecard.getBaselineScore();
        if (baseline == null || attribute.getComplexPartialScore() != null) {
            return new Bin(extent, code, Double.NaN);
        }
        double above = attribute.getPartialScore().doubleValue() - baseline.doubleValue();
        return new Bin(extent, code, lowIsAdverse ? -above : above);
    }

    /** @param notes takes a sentence for whatever an artifact cannot say as the scorecard does */
    SourceScorecard summary(Consumer<String> notes) {
        Map<String, SourceScorecard.Reason> reasons = new TreeMap<>();
        own.forEach((field, characteristics) -> reasons.put(field.name(), ownReason(field, characteristics, notes)));
        Set<String> taken = reasons.values().stream()
                .flatMap(reason -> reason.code().stream())
                .collect(Collectors.toSet());
        shared.forEach((field, codes) -> {
            SourceScorecard.Reason known = reasons.get(field.name());
            if (known == null || known.code().isEmpty()) {
                List<String> free =
                        codes.stream().filter(code -> !taken.contains(code)).toList();
                Optional<String> code = oneCode(field, free.isEmpty() ? List.copyOf(codes) : free, notes);
                reasons.put(
                        field.name(),
                        new SourceScorecard.Reason(code, Optional.empty(), field.asMissing(), ValueSet.NONE));
            } else if (!taken.containsAll(codes)) {
                notes.accept("A characteristic over several fields has a reason code of its own. An artifact shares"
                        + " its points among those fields, and gives " + ModelRefusal.quote(field.name())
                        + " the code " + ModelRefusal.quote(known.code().get()) + " for them.");
            }
        });
        // pointsBelow is the default, which says nothing in a file that gives no reasons. And tools write pointsAbove
        // for scores that run either way.
        boolean statesDirection = lowIsAdverse
                && reasons.values().stream().anyMatch(reason -> reason.code().isPresent());
        return new SourceScorecard(
                statesDirection ? Optional.of(true) : Optional.empty(),
                OwnExtensions.microScale(scorecard),
                OwnExtensions.pdTable(scorecard),
                reasons);
    }

    private SourceScorecard.Reason ownReason(
            InputField field, List<List<Bin>> characteristics, Consumer<String> notes) {
        List<Bin> bins = characteristics.stream().flatMap(List::stream).toList();
        List<Bin> present =
                bins.stream().filter(bin -> field.canBeIn(bin.extent.values())).toList();
        // An export has a characteristic for a column's value first, and then those of its flags and pairs.
        List<String> codes = codes(present.stream().filter(bin -> !isOwnExport && bin.canBeAReason()));
        Optional<String> code = oneCode(
                field,
                codes.isEmpty() ? codes(present.stream()).stream().limit(1).toList() : codes,
                notes);
        Optional<String> ofGap = codes(bins.stream()
                        .filter(bin -> bin.extent.missing())
                        .sorted(Comparator.comparing(bin -> !(bin.shortfall > 0))))
                .stream()
                .findFirst()
                .filter(gap -> !code.equals(Optional.of(gap)));
        ValueSet baseline =
                isOwnExport ? withoutPoints(characteristics) : nearestToBaseline(field, characteristics.get(0));
        return new SourceScorecard.Reason(
                code, ofGap, field.asMissing(), baseline.and(field.asMissing().complement()));
    }

    private static ValueSet nearestToBaseline(InputField field, List<Bin> bins) {
        return bins.stream()
                .filter(bin -> field.canBeIn(bin.extent.values()) && !Double.isNaN(bin.shortfall))
                .min(Comparator.comparingDouble(bin -> Math.abs(bin.shortfall)))
                .map(bin -> bin.extent.values())
                .orElse(ValueSet.NONE);
    }

    /**
     * An export's baseline has no points in any characteristic. A special code has none in the first either, and is told
     * from it only by its flag's.
     */
    private static ValueSet withoutPoints(List<List<Bin>> characteristics) {
        return characteristics.stream()
                .filter(bins -> bins.stream().noneMatch(bin -> Double.isNaN(bin.shortfall)))
                .map(bins -> ValueSet.union(bins.stream()
                        .filter(bin -> Math.abs(bin.shortfall) < 0.5)
                        .map(bin -> bin.extent.values())
                        .toList()))
                .reduce(ValueSet::and)
                .orElse(ValueSet.NONE);
    }

    private static List<String> codes(Stream<Bin> bins) {
        return bins.flatMap(bin -> bin.code.stream()).distinct().toList();
    }

    /** Any one of several codes would be wrong for some applicants, so they are all named. */
    private static Optional<String> oneCode(InputField field, List<String> codes, Consumer<String> notes) {
        if (codes.size() <= 1) {
            return codes.stream().findFirst();
        }
        List<String> sorted = codes.stream().sorted().toList();
        String joined = sorted.size() <= MOST_CODES_JOINED
                ? String.join("/", sorted)
                : sorted.get(0) + "/.../" + sorted.get(sorted.size() - 1);
        notes.accept("The scorecard has several reason codes for the values of " + ModelRefusal.quote(field.name())
                + ", and an artifact has one for a column. It gets " + ModelRefusal.quote(joined)
                + ", unless a reason dictionary gives another.");
        return Optional.of(joined);
    }
}
