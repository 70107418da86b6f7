package dev.compileml4j.governance.fairness;

import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.read.Header;
import dev.compileml4j.data.read.Records;
import dev.compileml4j.runtime.contract.Input;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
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
    private final BiFunction<String, Boolean, GroupTally> newGroup;
    private final Map<String, GroupTally> bySpelling = new HashMap<>();
    private final Map<String, GroupTally> byKey = new HashMap<>();

    /** {@code newGroup} takes a name, and whether that name is a missing marker. */
    GroupColumn(Header header, int column, BiFunction<String, Boolean, GroupTally> newGroup) {
        this.header = header;
        this.column = column;
        this.newGroup = newGroup;
    }

    /** Each missing marker is a group of its own, since NA may be the name of a real one. */
    GroupTally groupOf(Records records, int row) {
        return bySpelling.computeIfAbsent(
                records.text(row, column),
                text -> byKey.computeIfAbsent(key(text), key -> {
                    if (byKey.size() == MAX_GROUPS) {
                        throw fault("has more than " + MAX_GROUPS + " different values. Give a column of groups, such"
                                + " as age bands in place of ages");
                    }
                    return newGroup.apply(name(text), records.isMissing(row, column));
                }));
    }

    private static String name(String text) {
        return text.isEmpty() ? EMPTY : WHOLE_WITH_ZEROS.matcher(text).replaceAll("$1");
    }

    private static String key(String text) {
        return LabelRule.PLAIN.key(name(text));
    }

    /** The largest first. */
    List<GroupTally> groups() {
        List<GroupTally> groups = byKey.values().stream()
                .sorted(Comparator.comparingLong(GroupTally::rows).reversed().thenComparing(GroupTally::name))
                .toList();
        if (groups.size() < 2) {
            throw fault((groups.isEmpty()
                            ? "has no rows"
                            : "has only " + Records.quote(groups.get(0).name()))
                    + ". Two groups are needed: check --group-col, and how the rows were selected");
        }
        return groups;
    }

    /** The named group; or else the most approved, of those that are not so small as to be that by chance. */
    GroupTally reference(Optional<String> name) {
        List<GroupTally> groups = groups();
        if (name.isPresent()) {
            GroupTally named = byKey.get(key(name.get()));
            if (named == null) {
                throw fault("never holds " + Records.quote(name.get()) + ". Give --reference-group one of "
                        + Records.quote(groups.stream().map(GroupTally::name).toList()));
            }
            return named;
        }
        long rows = groups.stream().mapToLong(GroupTally::rows).sum();
        List<GroupTally> known =
                groups.stream().filter(group -> !group.isUnknown()).toList();
        return known.stream()
                .filter(group -> group.rows() >= Math.max(FEW_ROWS, MIN_REFERENCE_SHARE * rows))
                .max(Comparator.comparingDouble(GroupTally::approvalRate))
                .orElse(known.isEmpty() ? groups.get(0) : known.get(0));
    }

    private TableException fault(String predicate) {
        return new TableException(
                header.table() + ": the group column " + Records.quote(header.name(column)) + " " + predicate);
    }
}
