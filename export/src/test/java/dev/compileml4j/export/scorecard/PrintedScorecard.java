package dev.compileml4j.export.scorecard;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.compileml4j.testkit.TestJson;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;

/** Adds up a record from the CSV alone, by the rule in docs/scorecard.md and with none of the product's code. */
final class PrintedScorecard {
    private final Map<List<String>, List<Line>> tables = new LinkedHashMap<>();
    private long baseMicro;

    private record Line(long rawMicro, List<Condition> sides) {}

    private record Condition(
            String column,
            String type,
            String kind,
            double above,
            double upTo,
            Set<JsonNode> values,
            boolean missing,
            boolean otherwise) {
        boolean lists(String cell) {
            return values.stream()
                    .anyMatch(value -> value.isTextual()
                            ? key(value.asText()).equals(key(cell))
                            : value.asDouble() == Double.parseDouble(cell));
        }

        private String key(String label) {
            String key = Normalizer.normalize(label.strip().toLowerCase(Locale.ROOT), Normalizer.Form.NFD);
            return type.equals("boolean")
                    ? key.replaceAll("^(t|yes|y|1)$", "true").replaceAll("^(f|no|n|0)$", "false")
                    : key;
        }

        boolean holds(String cell) {
            return kind.equals("range") && above < Double.parseDouble(cell) && Double.parseDouble(cell) <= upTo;
        }
    }

    PrintedScorecard(String csv) {
        for (NamedCsvRecord line : CsvReader.builder().ofNamedCsvRecord(csv)) {
            long rawMicro = Long.parseLong(line.getField("raw_micro"));
            String table = line.getField("table");
            if (table.equals("base")) {
                baseMicro += rawMicro;
                continue;
            }
            List<Condition> sides = table.equals("pair")
                    ? List.of(condition(line, ""), condition(line, "_2"))
                    : List.of(condition(line, ""));
            tables.computeIfAbsent(
                            List.of(table, line.getField("feature"), line.getField("feature_2")),
                            key -> new ArrayList<>())
                    .add(new Line(rawMicro, sides));
        }
    }

    private static Condition condition(NamedCsvRecord line, String suffix) {
        String above = line.getField("above" + suffix);
        String upTo = line.getField("up_to" + suffix);
        String listed = line.getField("values" + suffix);
        Set<JsonNode> values = new HashSet<>();
        TestJson.parse(listed.isEmpty() ? "[]" : listed).forEach(values::add);
        return new Condition(
                line.getField("column" + suffix).replaceFirst("^'(?=[=+@-])", ""),
                line.getField("type" + suffix),
                line.getField("kind" + suffix),
                above.isEmpty() ? Double.NEGATIVE_INFINITY : Double.parseDouble(above),
                upTo.isEmpty() ? Double.POSITIVE_INFINITY : Double.parseDouble(upTo),
                values,
                line.getField("missing" + suffix).equals("yes"),
                line.getField("otherwise" + suffix).equals("yes"));
    }

    /** An empty cell is missing. The result is empty if the record fits no line of some table. */
    OptionalLong rawMicro(Map<String, String> record) {
        long sum = baseMicro;
        for (List<Line> table : tables.values()) {
            List<Line> lines = table;
            for (int side = 0; side < table.get(0).sides().size(); side++) {
                lines = select(
                        lines,
                        side,
                        record.getOrDefault(table.get(0).sides().get(side).column(), "absent"));
            }
            if (lines.isEmpty()) {
                return OptionalLong.empty();
            }
            assertThat(lines).hasSize(1);
            sum += lines.get(0).rawMicro();
        }
        return OptionalLong.of(sum);
    }

    private static List<Line> select(List<Line> lines, int side, String cell) {
        List<Predicate<Condition>> rules = cell.isEmpty()
                ? List.of(Condition::missing)
                : List.of(bin -> bin.lists(cell), Condition::otherwise, bin -> bin.holds(cell));
        return rules.stream()
                .map(rule -> lines.stream()
                        .filter(line -> rule.test(line.sides().get(side)))
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }
}
