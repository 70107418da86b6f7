package dev.compileml4j.governance.fairness;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.stats.inference.Separation;
import dev.compileml4j.stats.inference.WeightSum;
import dev.compileml4j.stats.sample.Column;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Screens every input as a proxy of one column. */
final class ProxyCollector implements ScanCollector {
    /** How often chance alone may lift any input of a screen beyond it. */
    private static final double FALSE_ALARMS = 0.01;

    private static final Comparator<ProxyRanking.Signal> BY_STRENGTH =
            Comparator.comparing(ProxyRanking.Signal::beyondChance).thenComparingDouble(ProxyRanking.Signal::strength);

    /** One group's rows, and their weighted sums in half micro units: each input's contribution, and last the raw score. */
    private static final class Members {
        final int index;
        final String name;
        final boolean unknown;
        final double[] halfMicro;
        WeightSum rows = WeightSum.NONE;

        Members(int index, String name, boolean unknown, int sums) {
            this.index = index;
            this.name = name;
            this.unknown = unknown;
            this.halfMicro = new double[sums];
        }

        boolean canBeNamed() {
            return !unknown && rows.rows() >= Column.FEWEST_ROWS_OF_A_LABEL;
        }
    }

    private final EvidenceScan scan;
    private final GroupLabels labels;
    private final String columnName;
    private final List<Input> inputs;
    private final int[] inputOfFeature;

    /** For each input, and last for the score. */
    private final List<ValuesByGroup> values;

    private final Map<String, Members> bySpelling = new HashMap<>();
    private final Map<String, Members> byKey = new LinkedHashMap<>();
    private boolean tooManyGroups;

    ProxyCollector(EvidenceScan scan, GroupLabels labels) {
        this.scan = scan;
        this.labels = labels;
        columnName = scan.table().header().name(labels.column());
        inputs = scan.content().features().inputs();
        inputOfFeature = new int[scan.content().features().count()];
        for (int input = 0; input < inputs.size(); input++) {
            for (int feature : inputs.get(input).features()) {
                inputOfFeature[feature] = input;
            }
        }
        values = Stream.generate(ValuesByGroup::new).limit(inputs.size() + 1L).toList();
    }

    @Override
    public void add(ScoredBlock block) {
        for (int row = 0; row < block.size() && !tooManyGroups; row++) {
            double weight = scan.weight(block, row);
            if (weight > 0) {
                add(block, row, groupOf(block, row), weight);
                tooManyGroups = byKey.size() > GroupLabels.MAX_GROUPS;
            }
        }
    }

    private Members groupOf(ScoredBlock block, int row) {
        return bySpelling.computeIfAbsent(
                labels.label(block, row),
                label -> byKey.computeIfAbsent(
                        labels.key(label),
                        key -> new Members(
                                byKey.size(),
                                GroupLabels.name(label),
                                labels.isUnknown(block, row, label),
                                values.size())));
    }

    private void add(ScoredBlock block, int row, Members group, double weight) {
        group.rows = group.rows.plus(weight);
        for (int input = 0; input < inputs.size(); input++) {
            double value = block.value(row, input);
            if (isQuantity(inputs.get(input), value)) {
                values.get(input).addQuantity(value, group.index, weight);
            } else {
                values.get(input).addLabel(value, group.index, weight);
            }
        }
        for (int feature = 0; feature < inputOfFeature.length; feature++) {
            group.halfMicro[inputOfFeature[feature]] +=
                    weight * (double) block.batch().impactHalfMicro(row, feature);
        }
        double rawMicro = (double) block.batch().rawMicro(row);
        values.get(inputs.size()).addQuantity(rawMicro, group.index, weight);
        group.halfMicro[inputs.size()] += 2 * weight * rawMicro;
    }

    private static boolean isQuantity(Input input, double value) {
        for (Input.SpecialValue special : input.specialValues()) {
            if (special.value() == value) {
                return false;
            }
        }
        return input instanceof Input.Numeric && !Double.isNaN(value);
    }

    /** Why the column cannot be screened, if it cannot. */
    Optional<Problem> obstacle() {
        String opening = "No input is screened as a proxy of " + Records.quote(columnName) + ", since it ";
        Optional<Sentence> cause = Optional.empty();
        if (tooManyGroups) {
            cause = Optional.of(Sentence.of(opening + "has more than " + GroupLabels.MAX_GROUPS
                            + " different values. If it is a number, name it with ")
                    .then(Setting.GROUP_COLUMN)
                    .then(" and give ")
                    .then(Setting.GROUP_CUTS));
        } else if (byKey.size() < 2 || byKey.values().stream().noneMatch(Members::canBeNamed)) {
            cause = Optional.of(
                    Sentence.of(opening + "has no group of " + Column.FEWEST_ROWS_OF_A_LABEL + " rows beside another"));
        }
        return cause.map(sentence ->
                Problem.of(EvidenceCode.PROXIES_NOT_SCREENED, sentence).inColumn(columnName));
    }

    /** There must be no {@link #obstacle}. */
    ProxyRanking finish(double threshold) {
        List<Members> named = byKey.values().stream()
                .filter(Members::canBeNamed)
                .sorted(Comparator.<Members>comparingDouble(group -> group.rows.weight())
                        .thenComparing(group -> group.name))
                .toList();
        // Gaps stay out, unless they are all that there is to compare with, as in a column of "yes" or nothing.
        List<Members> compared = byKey.values().stream()
                .filter(group -> !group.unknown || named.size() < 2)
                .toList();
        // Each of two groups is the other's rest, so the smaller speaks for both.
        List<Members> tested = compared.size() == 2 ? named.subList(0, 1) : named;
        double level = FALSE_ALARMS / tested.size() / values.size();
        List<ProxyRanking.Signal> ranked = IntStream.range(0, inputs.size())
                .filter(input -> !labels.isInput(inputs.get(input)))
                .mapToObj(input -> strongest(inputs.get(input).column(), input, tested, compared, level))
                .sorted(BY_STRENGTH.reversed())
                .toList();
        return new ProxyRanking(
                columnName, threshold, strongest("score", inputs.size(), tested, compared, level), ranked);
    }

    private ProxyRanking.Signal strongest(
            String name, int at, List<Members> tested, List<Members> compared, double level) {
        List<ValuesByGroup.Weights> bins = values.get(at).bins();
        BitSet counted = new BitSet();
        compared.forEach(group -> counted.set(group.index));
        List<ProxyRanking.Signal> signals = new ArrayList<>();
        for (Members group : tested) {
            List<Members> rest = compared.stream()
                    .filter(other -> other.index != group.index)
                    .toList();
            Separation separation = Separation.of(
                    bins.stream().map(bin -> bin.split(group.index, counted)).toList(), group.rows, rowsOf(rest));
            signals.add(new ProxyRanking.Signal(
                    name,
                    group.name,
                    bins.size(),
                    separation,
                    separation.chance() < level,
                    gapPoints(at, group, rest),
                    gapPoints(inputs.size(), group, rest)));
        }
        return Collections.max(signals, BY_STRENGTH);
    }

    private static WeightSum rowsOf(List<Members> groups) {
        return groups.stream().map(group -> group.rows).reduce(WeightSum.NONE, WeightSum::plus);
    }

    private double gapPoints(int at, Members group, List<Members> rest) {
        double ofRest = rest.stream().mapToDouble(other -> other.halfMicro[at]).sum()
                / rowsOf(rest).weight();
        return (group.halfMicro[at] / group.rows.weight() - ofRest)
                / 2
                / (double) scan.content().ratio();
    }
}
