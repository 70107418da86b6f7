package dev.compileml4j.governance.fairness;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.stats.sample.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Sorts a table's rows into groups by one column, and compares the groups. Names match as categories do, and 2.0 is the
 * same as 2.
 */
public final class GroupCollector implements ScanCollector {
    /** Fewer rows than this say little about a group. */
    private static final int FEW_ROWS = 30;

    /** The default near margin is the display scale over this. */
    private static final int NEAR_DIVISOR = 50;

    /** More numbers than this are likely a quantity, and not codes. */
    private static final int MANY_NUMBERS = 12;

    private static final double MIN_REFERENCE_SHARE = 0.02;

    private final EvidenceScan scan;
    private final FairnessSettings settings;
    private final long nearPoints;
    private final GroupLabels labels;
    private final Map<String, GroupCounts> bySpelling = new HashMap<>();
    private final Map<String, GroupCounts> byKey = new HashMap<>();

    /** As the table spells it. */
    private final String columnName;

    public GroupCollector(EvidenceScan scan, FairnessSettings settings) {
        this.scan = scan;
        this.settings = settings;
        Header header = scan.table().header();
        int column = header.require(settings.groupColumn(), Setting.GROUP_COLUMN);
        columnName = header.name(column);
        nearPoints = settings.nearPoints().orElse(Math.max(1, scan.content().scale() / NEAR_DIVISOR));
        labels = new GroupLabels(
                scan, column, settings.options().ranges(), settings.options().groupSpecialValues());
        labels.requireNumbers(scan);
        scan.requireOutcomes();
    }

    GroupLabels labels() {
        return labels;
    }

    @Override
    public void add(ScoredBlock block) {
        for (int row = 0; row < block.size(); row++) {
            double weight = scan.weight(block, row);
            if (weight > 0) {
                groupOf(block, row).add(block.batch(), row, scan.outcome(block, row), weight);
            }
        }
    }

    /** Each missing marker is a group of its own, since NA may be the name of a real one. */
    private GroupCounts groupOf(ScoredBlock block, int row) {
        return bySpelling.computeIfAbsent(
                labels.label(block, row), text -> group(text, labels.isUnknown(block, row, text)));
    }

    private GroupCounts group(String text, boolean unknown) {
        return byKey.computeIfAbsent(labels.key(text), key -> {
            if (byKey.size() == GroupLabels.MAX_GROUPS) {
                Sentence tooMany = Sentence.of("has more than " + GroupLabels.MAX_GROUPS
                                + " different values. Give a column of groups, or cut a number into ranges with ")
                        .then(Setting.GROUP_CUTS);
                throw fault(EvidenceCode.TOO_MANY_GROUPS, tooMany);
            }
            return new GroupCounts(GroupLabels.name(text), unknown, scan.content(), settings.line(), nearPoints);
        });
    }

    /** Pools the rare labels that training may have met. */
    public GroupDisparity finish(ScanEvidence evidence) {
        poolRareLabels(labels::isWithheld);
        return compare(evidence);
    }

    /** For a page that is handed on: pools every rare label that the artifact does not store itself. */
    public GroupDisparity finishForReport(ScanEvidence evidence) {
        poolRareLabels(label -> labels.stored(label).isEmpty());
        return compare(evidence);
    }

    /** Naming a rare label would tell its few rows' outcomes. */
    private void poolRareLabels(Predicate<String> withheld) {
        List<GroupCounts> rare = byKey.values().stream()
                .filter(group -> !group.unknown
                        && !labels.hasRanges()
                        && group.rows() < Column.FEWEST_ROWS_OF_A_LABEL
                        && withheld.test(group.name))
                .toList();
        if (!rare.isEmpty() && rare.size() == byKey.size()) {
            String allRare =
                    "has no group of " + Column.FEWEST_ROWS_OF_A_LABEL + " rows, and naming a smaller one would"
                            + " tell how its few members fared. Give more rows, or wider groups";
            throw fault(EvidenceCode.TOO_FEW_GROUPS, Sentence.of(allRare));
        }
        byKey.values().removeAll(rare);
        rare.forEach(group -> group(FeatureWords.OTHER, true).merge(group));
    }

    private GroupDisparity compare(ScanEvidence evidence) {
        List<GroupCounts> counts = inOrder();
        GroupCounts reference =
                settings.referenceGroup().map(name -> named(name, counts)).orElseGet(() -> mostApproved(counts));
        List<Group> groups =
                counts.stream().map(group -> group.against(reference)).toList();
        List<Problem> warnings = Stream.concat(warnings(groups).stream(), evidence.warnings().stream())
                .toList();
        return new GroupDisparity(
                columnName,
                settings.line(),
                nearPoints,
                reference.name,
                labels.isModelInput(),
                groups,
                evidence.weightColumn(),
                warnings);
    }

    /** Ranges from the lowest, and other groups from the largest. */
    private List<GroupCounts> inOrder() {
        List<GroupCounts> groups = byKey.values().stream()
                .sorted(Comparator.<GroupCounts>comparingInt(group -> labels.rank(group.name))
                        .thenComparingLong(group -> -group.rows())
                        .thenComparing(group -> group.name))
                .toList();
        if (groups.size() < 2) {
            String found = groups.isEmpty() ? "has no rows" : "has only " + Records.quote(groups.get(0).name);
            Sentence tooFew = Sentence.of(found + ". Two groups are needed: check ")
                    .then(labels.hasRanges() ? Setting.GROUP_CUTS : Setting.GROUP_COLUMN);
            throw fault(EvidenceCode.TOO_FEW_GROUPS, tooFew.then(", and how the rows were selected"));
        }
        return groups;
    }

    private GroupCounts named(String name, List<GroupCounts> groups) {
        GroupCounts named = byKey.get(labels.key(labels.typed(name)));
        if (named == null) {
            String names =
                    Records.quote(groups.stream().map(group -> group.name).toList());
            Sentence absent = Sentence.of("never holds " + Records.quote(name) + ". Give ");
            throw fault(
                    EvidenceCode.NO_SUCH_GROUP,
                    absent.then(Setting.REFERENCE_GROUP).then(" one of " + names));
        }
        return named;
    }

    /** Leaves out groups so small that they could lead by chance. */
    private static GroupCounts mostApproved(List<GroupCounts> groups) {
        long rows = groups.stream().mapToLong(GroupCounts::rows).sum();
        List<GroupCounts> known =
                groups.stream().filter(group -> !group.unknown).toList();
        return known.stream()
                .filter(group -> group.rows() >= Math.max(FEW_ROWS, MIN_REFERENCE_SHARE * rows))
                .max(Comparator.comparingDouble(GroupCounts::approvalRate))
                .or(() -> known.stream().max(Comparator.comparingLong(GroupCounts::rows)))
                .orElse(groups.get(0));
    }

    private List<Problem> warnings(List<Group> groups) {
        String groupColumn = settings.groupColumn();
        List<Problem> warnings = new ArrayList<>();
        if (labels.isModelInput()) {
            Sentence direct = Sentence.of("the group column " + Records.quote(groupColumn) + " is a model input, so the"
                            + " score can depend on it directly. To leave it out, compile with ")
                    .then(Setting.IGNORE);
            warnings.add(Problem.of(EvidenceCode.GROUP_IS_INPUT, direct).inColumn(groupColumn));
        }
        long approved =
                groups.stream().mapToLong(group -> group.approved().count()).sum();
        long rows = groups.stream().mapToLong(Group::rows).sum();
        settings.line()
                .warningIfOneSided(approved, rows, scan.content().scale())
                .ifPresent(warnings::add);
        List<String> small = groups.stream()
                .filter(group -> group.rows() < FEW_ROWS)
                .map(Group::name)
                .toList();
        if (!small.isEmpty()) {
            String few = "groups of fewer than " + FEW_ROWS + " rows say little: " + Records.quote(small);
            boolean ofNumbers =
                    groups.size() > MANY_NUMBERS && small.stream().anyMatch(name -> name.matches("-?[\\d.]+"));
            Sentence advice = ofNumbers
                    ? Sentence.of(few + ". To compare ranges of a number, give ")
                            .then(Setting.GROUP_CUTS)
                    : Sentence.of(few);
            warnings.add(Problem.of(EvidenceCode.SMALL_GROUPS, advice).inColumn(groupColumn));
        }
        return warnings;
    }

    private TableException fault(EvidenceCode code, Sentence predicate) {
        Sentence sentence = Sentence.of("the group column " + Records.quote(columnName) + " ")
                .then(predicate);
        return new TableException(scan.table().header().problem(code, columnName, sentence));
    }
}
