package dev.compileml4j.governance.fairness;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.stats.sample.Column;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Sorts rows into groups by one column. Names match as categories do, and 2.0 is the same as 2. */
final class GroupColumn {
    /** Fewer rows than this say little about a group. */
    static final int FEW_ROWS = 30;

    private static final int MAX_GROUPS = 100;
    private static final double MIN_REFERENCE_SHARE = 0.02;
    private static final String EMPTY = "(empty)";
    private static final Pattern WHOLE_WITH_ZEROS = Pattern.compile("^(-?\\d+)\\.0+$");

    private final Header header;
    private final int column;
    private final GroupLabels labels;
    private final BiFunction<String, Boolean, GroupCounts> newGroup;
    private final Map<String, GroupCounts> bySpelling = new HashMap<>();
    private final Map<String, GroupCounts> byKey = new HashMap<>();

    /** {@code newGroup} takes a name, and whether that name is a missing marker. */
    GroupColumn(Header header, int column, GroupLabels labels, BiFunction<String, Boolean, GroupCounts> newGroup) {
        this.header = header;
        this.column = column;
        this.labels = labels;
        this.newGroup = newGroup;
    }

    /** Each missing marker is a group of its own, since NA may be the name of a real one. */
    GroupCounts groupOf(ScoredBlock block, int row) {
        return bySpelling.computeIfAbsent(
                labels.label(block, row),
                text -> byKey.computeIfAbsent(key(text), key -> {
                    if (byKey.size() == MAX_GROUPS) {
                        throw fault(
                                EvidenceCode.TOO_MANY_GROUPS,
                                Sentence.of("has more than " + MAX_GROUPS + " different values. Give a column of"
                                        + " groups, such as age bands in place of ages"));
                    }
                    return newGroup.apply(name(text), labels.isMissing(block, row) || text.equals(FeatureWords.OTHER));
                }));
    }

    /** Call it after the last row. Naming a rare label would tell its few rows' outcomes. */
    void poolRareLabels(Predicate<String> withheld) {
        List<GroupCounts> rare = byKey.values().stream()
                .filter(group -> !group.isUnknown()
                        && group.rows() < Column.FEWEST_ROWS_OF_A_LABEL
                        && withheld.test(group.name()))
                .toList();
        if (!rare.isEmpty() && rare.size() == byKey.size()) {
            throw fault(
                    EvidenceCode.TOO_FEW_GROUPS,
                    Sentence.of("has no group of " + Column.FEWEST_ROWS_OF_A_LABEL
                            + " rows, and naming a smaller one would tell how"
                            + " its few members fared. Give more rows, or wider groups"));
        }
        byKey.values().removeAll(rare);
        for (GroupCounts group : rare) {
            byKey.computeIfAbsent(key(FeatureWords.OTHER), key -> newGroup.apply(FeatureWords.OTHER, true))
                    .merge(group);
        }
    }

    private static String name(String text) {
        return text.isEmpty() ? EMPTY : WHOLE_WITH_ZEROS.matcher(text).replaceAll("$1");
    }

    private String key(String text) {
        return LabelRule.PLAIN.key(name(labels.stored(text).orElse(text)));
    }

    /** The largest first. */
    List<GroupCounts> groups() {
        List<GroupCounts> groups = byKey.values().stream()
                .sorted(Comparator.comparingLong(GroupCounts::rows).reversed().thenComparing(GroupCounts::name))
                .toList();
        if (groups.size() < 2) {
            String found = groups.isEmpty()
                    ? "has no rows"
                    : "has only " + Records.quote(groups.get(0).name());
            throw fault(
                    EvidenceCode.TOO_FEW_GROUPS,
                    Sentence.of(found + ". Two groups are needed: check ")
                            .then(Setting.GROUP_COLUMN)
                            .then(", and how the rows were selected"));
        }
        return groups;
    }

    /** The named group; or else the most approved, leaving out groups so small that they could lead by chance. */
    GroupCounts reference(Optional<String> name) {
        List<GroupCounts> groups = groups();
        if (name.isPresent()) {
            GroupCounts named = byKey.get(key(name.get()));
            if (named == null) {
                List<String> names = groups.stream().map(GroupCounts::name).toList();
                throw fault(
                        EvidenceCode.NO_SUCH_GROUP,
                        Sentence.of("never holds " + Records.quote(name.get()) + ". Give ")
                                .then(Setting.REFERENCE_GROUP)
                                .then(" one of " + Records.quote(names)));
            }
            return named;
        }
        long rows = groups.stream().mapToLong(GroupCounts::rows).sum();
        List<GroupCounts> known =
                groups.stream().filter(group -> !group.isUnknown()).toList();
        return known.stream()
                .filter(group -> group.rows() >= Math.max(FEW_ROWS, MIN_REFERENCE_SHARE * rows))
                .max(Comparator.comparingDouble(GroupCounts::approvalRate))
                .orElse(known.isEmpty() ? groups.get(0) : known.get(0));
    }

    /** As the table spells it. */
    String columnName() {
        return header.name(column);
    }

    private TableException fault(EvidenceCode code, Sentence predicate) {
        String name = columnName();
        Sentence subject = Sentence.of("the group column " + Records.quote(name) + " ");
        return new TableException(
                Problem.of(code, subject.then(predicate)).inFile(header.table()).inColumn(name));
    }
}
