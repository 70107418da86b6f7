package dev.compileml4j.compiler.table;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.stats.ranking.DistinctValues;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.StoredNumbers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Gives each numeric column its special codes: those stated for it, and those of no column that are plainly its own. */
final class SpecialCodes {
    /** How a code that was given for no column stands among one column's values. */
    private enum Standing {
        /** It could not be one of the quantities. */
        APART,
        /** It occurs, and stands out, but so does the zero of many an amount. */
        IN_DOUBT,
        /** It occurs as its neighbours do. */
        ORDINARY,
        /** It does not occur, and could be a quantity if it did. */
        ABSENT
    }

    /** A value stands out with this many times the rows of its neighbours, or this many steps away from them. */
    private static final int STANDS_OUT = 5;

    /** Above this, a scale that starts at 0 is not one that merely goes on to -1. */
    private static final int SHORT_SCALE = 10;

    private final Map<String, SortedSet<Double>> codes = new HashMap<>();
    private final Consumer<Problem> warnings;
    private final Consumer<Problem> faults;

    private SpecialCodes(Consumer<Problem> warnings, Consumer<Problem> faults) {
        this.warnings = warnings;
        this.faults = faults;
    }

    static List<Column> assign(
            List<Column> columns, TablePlan plan, Consumer<Problem> warnings, Consumer<Problem> faults) {
        SpecialCodes assigned = new SpecialCodes(warnings, faults);
        plan.features().forEach(feature -> assigned.of(feature.name()).addAll(feature.ownCodes()));
        List<Double> unowned = plan.features().stream()
                .flatMap(feature -> feature.unownedCodes().stream())
                .distinct()
                .toList();
        if (!unowned.isEmpty()) {
            assigned.share(
                    unowned,
                    columns.stream()
                            .filter(SpecialCodes::isQuantity)
                            .map(Column.Numbers.class::cast)
                            .toList());
        }
        return columns.stream().map(assigned::withCodes).toList();
    }

    private static boolean isQuantity(Column column) {
        return column instanceof Column.Numbers numbers && !numbers.trueOrFalse();
    }

    private SortedSet<Double> of(String column) {
        return codes.computeIfAbsent(column, name -> new TreeSet<>());
    }

    private Column withCodes(Column column) {
        List<Double> own = List.copyOf(of(column.name()));
        if (column instanceof Column.Numbers numbers && isQuantity(numbers)) {
            return new Column.Numbers(numbers.name(), numbers.values(), numbers.form(), own, false);
        }
        if (!own.isEmpty()) {
            faults.accept(CompileCode.NOT_A_NUMERIC_COLUMN
                    .of(Sentence.of(Setting.SPECIAL_VALUES)
                            .then(" names " + Records.quote(column.name())
                                    + ", but applies only to numeric columns. Among categories a code is a label"))
                    .inColumn(column.name()));
        }
        return column;
    }

    private void share(List<Double> unowned, List<Column.Numbers> columns) {
        Map<Double, Map<Standing, List<String>>> standings = new HashMap<>();
        for (Column.Numbers column : columns) {
            SortedSet<Double> own = of(column.name());
            DistinctValues quantities = new DistinctValues(column.values().stream()
                    .filter(value -> Double.isFinite(value) && !unowned.contains(value) && !own.contains(value)));
            for (double code : unowned) {
                Standing standing = own.contains(code) ? Standing.APART : standing(code, column, quantities);
                standings
                        .computeIfAbsent(code, key -> new HashMap<>())
                        .computeIfAbsent(standing, key -> new ArrayList<>())
                        .add(column.name());
            }
        }
        for (double code : unowned) {
            Map<Standing, List<String>> byStanding = standings.getOrDefault(code, Map.of());
            List<String> apart = byStanding.getOrDefault(Standing.APART, List.of());
            apart.forEach(column -> of(column).add(code));
            List<String> occurring = columns.stream()
                    .filter(column -> apart.contains(column.name()) && rowsOf(code, column.values()) > 0)
                    .map(Column::name)
                    .toList();
            List<String> inDoubt = byStanding.getOrDefault(Standing.IN_DOUBT, List.of());
            settle(code, occurring, inDoubt, byStanding.getOrDefault(Standing.ORDINARY, List.of()));
        }
    }

    /** Takes the columns in which the code occurs. If it stands out in just one, that is the one that the user meant. */
    private void settle(double code, List<String> apart, List<String> inDoubt, List<String> ordinary) {
        String written = ShortestDouble.plain(code);
        List<String> owners = apart.isEmpty() && inDoubt.size() == 1 ? inDoubt : apart;
        List<String> open = owners.equals(inDoubt) ? List.of() : inDoubt;
        if (!open.isEmpty() || (owners.isEmpty() && !ordinary.isEmpty())) {
            List<String> candidates = open.isEmpty() ? ordinary : open;
            String example = (owners.isEmpty() ? candidates : owners).get(0) + "=" + written;
            Sentence doubt = Sentence.of(
                            "the special value " + written + " names no column, and may be an ordinary value of "
                                    + Records.quote(candidates) + ". Name each column in which it is a code, as in ")
                    .then(Setting.SPECIAL_VALUES, example);
            faults.accept(CompileCode.SPECIAL_VALUE_IN_DOUBT.of(doubt).inColumn(candidates.get(0)));
            return;
        }
        owners.forEach(column -> of(column).add(code));
        if (!ordinary.isEmpty()) {
            warnings.accept(CompileCode.SPECIAL_VALUE_IS_ORDINARY.of(Sentence.of("The special value " + written
                            + " was taken as a code in " + Records.quote(owners) + ", and as an ordinary value in "
                            + Records.quote(ordinary) + ". To decide that yourself, name the columns, as in ")
                    .then(Setting.SPECIAL_VALUES, owners.get(0) + "=" + written)
                    .then(".")));
        }
    }

    /** @param quantities the column's values without any code */
    private static Standing standing(double code, Column.Numbers column, DistinctValues quantities) {
        long rows = rowsOf(code, column.values());
        if (column.form().readsBooleans() && (code == 0 || code == 1)) {
            return rows == 0 ? Standing.ABSENT : Standing.ORDINARY;
        }
        int distinct = quantities.size();
        if (distinct == 0) {
            return rows == 0 ? Standing.ABSENT : code == 0 ? Standing.IN_DOUBT : Standing.APART;
        }
        double least = quantities.value(0);
        double most = quantities.value(distinct - 1);
        double gap = Math.max(least - code, code - most);
        boolean isolated = gap > STANDS_OUT * (most - least) / distinct && gap > 1;
        boolean remote = rows > 0 && isolated && gap > (most - least) / 2;
        boolean nines = isolated && code > most && ShortestDouble.plain(code).matches("99+\\d");
        boolean onlyNegative = code < 0 && least >= 0 && (code < -2 || most > SHORT_SCALE);
        // A few amounts, such as 5,000 and 6,000, are far from a zero that is an amount too.
        boolean apart = code == 0 ? remote && distinct > NumberColumn.FEW_NUMBERS : remote || nines || onlyNegative;
        if (apart) {
            return Standing.APART;
        }
        if (rows == 0) {
            return Standing.ABSENT;
        }
        int above = quantities.indexOf(code);
        long neighbours =
                Math.max(quantities.rows(Math.max(0, above - 1)), quantities.rows(Math.min(distinct - 1, above)));
        boolean beyondTheEnd = isolated || (code < 0 && least >= 0);
        return beyondTheEnd || rows > STANDS_OUT * (neighbours + 1) ? Standing.IN_DOUBT : Standing.ORDINARY;
    }

    private static long rowsOf(double value, StoredNumbers values) {
        return values.stream().filter(other -> other == value).count();
    }
}
