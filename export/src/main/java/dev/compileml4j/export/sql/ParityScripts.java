package dev.compileml4j.export.sql;

import dev.compileml4j.export.parity.Field;
import dev.compileml4j.export.parity.ParityRows;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Reason;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.Unusual;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Payload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Scripts that prove the query on the user's own engine: they store hard rows in its types, check them, and tidy up. */
final class ParityScripts {
    private static final String TABLE = "compileml_parity";
    private static final String EXPECTED = "cml_expected_";
    private static final int ROWS_PER_INSERT = 200;

    /** A column of the query, and the literal that the runtime's decision calls for. */
    private record Output(String name, String type, Function<Decision, String> expected) {}

    /** The records, stored in one way. Each row is SQL, with its expected outputs. */
    private record Table(String name, List<StoredColumn> columns, List<String> rows) {}

    private final Artifact artifact;
    private final ArtifactContent content;
    private final Syntax syntax;
    private final Map<String, String> names;
    private final OptionalInt topK;
    private final List<Output> outputs = new ArrayList<>();

    ParityScripts(Artifact artifact, Syntax syntax, Map<String, String> names, OptionalInt topK) {
        this.artifact = artifact;
        this.content = ArtifactContent.of(artifact);
        this.syntax = syntax;
        this.names = names;
        this.topK = topK;
        addInteger("raw_micro", Score::rawMicro);
        addInteger("latent_int", Score::latentInt);
        addInteger("band_idx", Score::bandIndex);
        addInteger("pd_ppm", Score::pdPpm);
        outputs.add(new Output(
                "band",
                syntax.textType(),
                decision -> syntax.string(decision.score().band())));
        for (int rank = 1; rank <= ReasonStages.columnRanks(content, topK.orElse(0)); rank++) {
            addReason("reason_neg_" + rank, Decision::adverseReasons, rank);
            addReason("reason_pos_" + rank, Decision::favorableReasons, rank);
        }
        addList(Payload.MISSING, Unusual::missing);
        addList(Payload.UNSEEN, Unusual::unseen);
        addList(Payload.OUT_OF_RANGE, Unusual::outOfRange);
    }

    private void addList(String name, Function<Unusual, List<String>> list) {
        if (new UnusualSql(syntax, content.features()).listNames().contains(name)) {
            outputs.add(new Output(
                    name,
                    syntax.textType(),
                    decision -> syntax.string(
                            String.join(";", list.apply(decision.score().unusual())))));
        }
    }

    private void addInteger(String name, Function<Score, Number> value) {
        outputs.add(new Output(
                name, "BIGINT", decision -> value.apply(decision.score()).toString()));
    }

    private void addReason(String name, Function<Decision, List<Reason>> side, int rank) {
        outputs.add(new Output(name + "_code", syntax.textType(), part(side, rank, r -> syntax.string(r.code()))));
        outputs.add(new Output(name + "_impact", "BIGINT", part(side, rank, r -> Long.toString(r.impactInt()))));
    }

    private static Function<Decision, String> part(
            Function<Decision, List<Reason>> side, int rank, Function<Reason, String> literal) {
        return side.andThen(reasons -> rank <= reasons.size() ? literal.apply(reasons.get(rank - 1)) : "NULL");
    }

    Map<String, String> files() {
        List<Table> tables = tables();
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
                """.formatted(syntax.engine(), artifact.hash(), TABLE);
    }

    private List<Table> tables() {
        List<StoredColumn> own = new ArrayList<>();
        List<StoredColumn> narrow = new ArrayList<>();
        List<StoredColumn> text = new ArrayList<>();
        int numbers = 0;
        for (Input input : content.features().inputs()) {
            own.add(StoredColumn.ownType(syntax, input, TABLE + "_enum_" + own.size()));
            narrow.add(StoredColumn.narrow(syntax, input, input instanceof Input.Numeric && numbers++ % 2 == 0));
            text.add(StoredColumn.text(syntax, input));
        }
        List<List<Field>> records = ParityRows.of(content);
        return List.of(
                table(TABLE, own, records),
                table(TABLE + "_narrow", narrow, records),
                table(TABLE + "_text", text, records));
    }

    private Table table(String name, List<StoredColumn> columns, List<List<Field>> records) {
        Decider decider = Decider.of(artifact).withTopK(topK.orElse(0));
        List<String> rows = new ArrayList<>();
        for (List<Field> record : records) {
            List<Field> held = IntStream.range(0, columns.size())
                    .mapToObj(i -> columns.get(i).held().apply(record.get(i)))
                    .toList();
            // A rejected record would stop the whole query, so it is left out.
            ParityRows.expected(decider, held).ifPresent(decision -> rows.add(values(columns, held, decision)));
        }
        return new Table(name, columns, rows);
    }

    private String values(List<StoredColumn> columns, List<Field> record, Decision decision) {
        return Stream.concat(
                        IntStream.range(0, columns.size())
                                .mapToObj(i -> columns.get(i).sql(record.get(i))),
                        outputs.stream().map(output -> output.expected().apply(decision)))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private String rows(List<Table> tables) {
        int count = tables.stream().mapToInt(table -> table.rows().size()).sum();
        List<String> statements = new ArrayList<>();
        for (Table table : tables) {
            table.columns().forEach(column -> statements.addAll(column.type().creation()));
            statements.add(creation(table));
            List<String> rows = table.rows();
            for (int from = 0; from < rows.size(); from += ROWS_PER_INSERT) {
                statements.add("INSERT INTO " + syntax.identifier(table.name()) + " VALUES\n"
                        + String.join(",\n", rows.subList(from, Math.min(from + ROWS_PER_INSERT, rows.size()))));
            }
        }
        return Sql.comment(count + " rows and their decisions under the artifact " + artifact.hash())
                + Sql.comment("Run this on " + syntax.engine() + ", then check.sql, then drop.sql.")
                + script(statements);
    }

    private String creation(Table table) {
        Source source = new Source(table.name(), names);
        List<String> declarations = new ArrayList<>();
        for (int i = 0; i < table.columns().size(); i++) {
            String column = source.nameOf(content.features().inputs().get(i));
            declarations.add(syntax.identifier(column) + " "
                    + table.columns().get(i).type().name());
        }
        outputs.forEach(output -> declarations.add(EXPECTED + output.name() + " " + output.type()));
        return "CREATE TABLE " + syntax.identifier(table.name()) + " (\n" + Sql.indent(String.join(",\n", declarations))
                + "\n)" + syntax.tableOptions();
    }

    private String check(List<Table> tables) {
        String same = outputs.stream()
                .map(Output::name)
                .map(name -> "(" + name + " = " + EXPECTED + name + " OR " + name + " IS NULL AND " + EXPECTED + name
                        + " IS NULL)")
                .collect(Collectors.joining("\nAND "));
        String agreements = tables.stream()
                .map(table -> "SELECT CASE WHEN\n" + Sql.indent(same) + "\nTHEN 1 END AS agrees\nFROM (\n"
                        + new Query(artifact, syntax, new Source(table.name(), names), topK).text() + ") AS decided\n")
                .collect(Collectors.joining("UNION ALL\n"));
        return Sql.comment("After rows.sql, this must count every row of it, and no mismatch.")
                + "SELECT COUNT(*) AS rows_checked, COUNT(*) - COUNT(agrees) AS mismatches\nFROM (\n" + agreements
                + ") AS checked;\n";
    }

    private String drop(List<Table> tables) {
        List<String> statements = new ArrayList<>();
        for (Table table : tables) {
            statements.add("DROP TABLE " + syntax.identifier(table.name()));
            table.columns().forEach(column -> statements.addAll(column.type().removal()));
        }
        return script(statements);
    }

    private static String script(List<String> statements) {
        return String.join(";\n", statements) + ";\n";
    }
}
