package dev.compileml4j.model.card;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** A column's values, gathered into the lines of its table or the rows of a grid. */
final class ValueGroups {
    private final ColumnValues values;
    private final List<List<Integer>> members = new ArrayList<>();
    private final int[] groupOfValue;

    /**
     * Values with equal keys share a group, but a range joins only the one before it, and "other" always stands alone,
     * so that nobody takes it for a label or a gap.
     *
     * @param gapsJoin whether the gap and the special codes may share a group too
     */
    ValueGroups(ColumnValues values, IntFunction<?> key, boolean gapsJoin) {
        this.values = values;
        groupOfValue = new int[values.size()];
        Map<Object, Integer> latest = new HashMap<>();
        for (int value = 0; value < values.size(); value++) {
            Object own = key.apply(value);
            Integer alike = latest.get(own);
            boolean mayJoin = switch (values.bin(value).kind()) {
                case RANGE -> alike != null && alike == members.size() - 1;
                case LABELS -> true;
                case SPECIAL, MISSING -> gapsJoin;
                case OTHER -> false;
            };
            if (alike == null || !mayJoin) {
                alike = members.size();
                members.add(new ArrayList<>());
            }
            if (values.bin(value).kind() != Bin.Kind.OTHER) {
                latest.put(own, alike);
            }
            members.get(alike).add(value);
            groupOfValue[value] = alike;
        }
    }

    ColumnValues values() {
        return values;
    }

    int size() {
        return members.size();
    }

    int groupOf(int value) {
        return groupOfValue[value];
    }

    /** One of the group's values, which stands for them all. */
    int first(int group) {
        return members.get(group).get(0);
    }

    Bin bin(int group) {
        return Bin.joined(members.get(group).stream().map(values::bin).toList());
    }
}
