package dev.compileml4j.export.sql;

import dev.compileml4j.export.parity.ParityRows;
import dev.compileml4j.export.parity.PolicyRows;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.scoring.output.DecisionColumns;
import dev.compileml4j.scoring.output.DecisionColumns.Column;
import dev.compileml4j.scoring.output.DecisionField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Scripts that prove the query on the user's own engine: they store hard rows in its types, check them, and tidy up. */
public final class SqlParityKit {
    private static final String TABLE = "compileml_parity";
    private static final String EXPECTED = "cml_expected_";
    private static final int ROWS_PER_INSERT = 200;

    /** The others follow from these, or are the same in every row. */
    private static final List<DecisionField> CHECKED_SCORES = List.of(
            DecisionField.RAW_MICRO,
            DecisionField.LATENT_INT,
            DecisionField.BAND_IDX,
            DecisionField.PD_PPM,
            DecisionField.POINTS,
            DecisionField.BAND);

    /** The records, stored in one way. Each row is SQL, with its expected outputs. */
    private record StoredTable(String name, List<StoredColumn> columns, List<String> rows) {}

    private final SqlQuery query;
    private final SqlSyntax syntax;
    private final DecisionColumns checked;

    /** The kit has tables of its own, in place of the query's. */
    public SqlParityKit(SqlQuery query) {
        this.query = query;
        this.syntax = query.syntax();
        this.checked = checked(query.outputs());
    }

    /** The scores, both reasons of each rank, the lists of unusual inputs, and any action and notice. */
    private static DecisionColumns checked(DecisionColumns outputs) {
        List<Column> all = outputs.list();
        List<Column> columns = new ArrayList<>();
        CHECKED_SCORES.forEach(
                field -> all.stream().filter(column -> column.field() == field).forEach(columns::add));
        all.stream()
                .filter(column -> column.field().isOfAReason())
                .sorted(Comparator.comparingInt(Column::index))
                .forEach(columns::add);
        all.stream().filter(column -> column.type() == DecisionField.Type.NAMES).forEach(columns::add);
        all.stream().filter(column -> column.field().isOfThePolicy()).forEach(columns::add);
        return new DecisionColumns(columns, outputs.detail(), outputs.artifactHash());
    }

    public Map<String, String> files() {
        List<StoredTable> tables = tables();
        return new TreeMap<>(Map.of(
                "README.md", readme(), "rows.sql", rows(tables), "check.sql", check(tables), "drop.sql", drop(tables)));
    }

    private String readme() {
        return """
                # Parity kit for %1$s

                Artifact `%2$s`.

                1. Run `rows.sql`. It stores values on and beside every threshold, every category in several spellings,
                   and missing values unless the artifact rejects them, with the runtime's decision for each row.
                2. Run `check.sql`, which holds the exported query over each table. `rows_checked` must be the number in
                   the first line of `rows.sql`, and `mismatches` must be 0.
                3. Run `drop.sql`, which removes what `rows.sql` made.

                | Table | Numbers | Booleans | Categories |
                |---|---|---|---|
                | `%3$s` | Doubles | BOOLEAN | An enum, if the engine has one for the labels |
                | `%3$s_narrow` | 4-byte floats and DECIMAL | 0 and 1 | CHAR(n) |
                | `%3$s_text` | Text | Text | Text |

                The files are UTF-8.
                """.formatted(syntax.engine(), query.artifact().hash(), TABLE);
    }

    private List<StoredTable> tables() {
        ArtifactContent content = Artifacts.content(query.artifact());
        List<StoredColumn> own = new ArrayList<>();
        List<StoredColumn> narrow = new ArrayList<>();
        List<StoredColumn> text = new ArrayList<>();
        int numbers = 0;
        for (Input input : content.features().inputs()) {
            own.add(StoredColumn.ownType(syntax, input, TABLE + "_enum_" + own.size()));
            narrow.add(StoredColumn.narrow(syntax, input, input instanceof Input.Numeric && numbers++ % 2 == 0));
            text.add(StoredColumn.text(syntax, input));
        }
        List<List<Object>> records = new ArrayList<>(ParityRows.of(content));
        records.addAll(PolicyRows.of(query.artifact(), query.topK().isPresent()));
        return List.of(
                table(TABLE, own, records),
                table(TABLE + "_narrow", narrow, records),
                table(TABLE + "_text", text, records));
    }

    private StoredTable table(String name, List<StoredColumn> columns, List<List<Object>> records) {
        Decider decider = Decider.of(query.artifact()).withTopK(query.topK().orElse(0));
        List<String> rows = new ArrayList<>();
        for (List<Object> record : records) {
            List<Object> held = new ArrayList<>();
            List<String> cells = new ArrayList<>();
            for (int i = 0; i < columns.size(); i++) {
                held.add(columns.get(i).held().apply(record.get(i)));
                cells.add(columns.get(i).sql(held.get(i)));
            }
            Row row = ParityRows.row(query.artifact(), held);
            // A rejected record would stop the whole query, so it is left out.
            if (decider.faults(row).isEmpty()) {
                Decision decision = decider.decide(row);
                checked.values(decision, decision.score().unusual()).forEach(value -> cells.add(literal(value)));
                rows.add("(" + String.join(", ", cells) + ")");
            }
        }
        return new StoredTable(name, columns, rows);
    }

    private String literal(@Nullable Object value) {
        if (value instanceof List<?> inputs) {
            return syntax.string(
                    inputs.stream().map(String::valueOf).collect(Collectors.joining(DecisionColumns.NAME_SEPARATOR)));
        }
        return value instanceof String text ? syntax.string(text) : Objects.toString(value, "NULL");
    }

    private String rows(List<StoredTable> tables) {
        int count = tables.stream().mapToInt(table -> table.rows().size()).sum();
        List<String> statements = new ArrayList<>();
        for (StoredTable table : tables) {
            table.columns().forEach(column -> statements.addAll(column.type().creation()));
            statements.add(creation(table));
            List<String> rows = table.rows();
            for (int from = 0; from < rows.size(); from += ROWS_PER_INSERT) {
                statements.add("INSERT INTO " + syntax.identifier(table.name()) + " VALUES\n"
                        + String.join(",\n", rows.subList(from, Math.min(from + ROWS_PER_INSERT, rows.size()))));
            }
        }
        return Sql.comment(count + " rows and their decisions under the artifact "
                        + query.artifact().hash())
                + Sql.comment("Run this on " + syntax.engine() + ", then check.sql, then drop.sql.")
                + script(statements);
    }

    private String creation(StoredTable table) {
        List<String> declarations = new ArrayList<>();
        for (SourceColumn column : query.columns()) {
            SqlType type = table.columns().get(column.position()).type();
            declarations.add(syntax.identifier(column.name()) + " " + type.name());
        }
        for (Column output : checked.list()) {
            declarations.add(EXPECTED + output.name() + " "
                    + (output.type() == DecisionField.Type.INTEGER ? "BIGINT" : syntax.textType()));
        }
        return "CREATE TABLE " + syntax.identifier(table.name()) + " " + Sql.block(String.join(",\n", declarations))
                + syntax.tableOptions();
    }

    private String check(List<StoredTable> tables) {
        String same = checked.list().stream().map(this::isAsExpected).collect(Collectors.joining("\nAND "));
        String agreements = tables.stream()
                .map(table -> "SELECT CASE WHEN\n" + Sql.indent(same) + "\nTHEN 1 END AS agrees\nFROM (\n"
                        + query.over(table.name()).text() + ") AS decided\n")
                .collect(Collectors.joining("UNION ALL\n"));
        return Sql.comment("After rows.sql, this must count every row of it, and no mismatch.")
                + "SELECT COUNT(*) AS rows_checked, COUNT(*) - COUNT(agrees) AS mismatches\nFROM (\n" + agreements
                + ") AS checked;\n";
    }

    /** A message must be right to the letter, whatever the collation makes of its case, accents and last spaces. */
    private String isAsExpected(Column output) {
        String name = output.name();
        boolean byBytes = output.field().isOfThePolicy() && output.type() == DecisionField.Type.TEXT;
        String equal = byBytes
                ? syntax.comparable(name) + " = " + syntax.comparable(EXPECTED + name)
                : name + " = " + EXPECTED + name;
        return "(" + equal + " OR " + name + " IS NULL AND " + EXPECTED + name + " IS NULL)";
    }

    private String drop(List<StoredTable> tables) {
        List<String> statements = new ArrayList<>();
        for (StoredTable table : tables) {
            statements.add("DROP TABLE " + syntax.identifier(table.name()));
            table.columns().forEach(column -> statements.addAll(column.type().removal()));
        }
        return script(statements);
    }

    private static String script(List<String> statements) {
        return String.join(";\n", statements) + ";\n";
    }
}
