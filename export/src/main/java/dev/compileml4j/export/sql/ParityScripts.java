package dev.compileml4j.export.sql;

import dev.compileml4j.export.parity.Field;
import dev.compileml4j.export.parity.ParityRows;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Reason;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.contract.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Two scripts that prove the query on the user's own engine: one fills a table of hard rows, and one checks them. */
final class ParityScripts {
    private static final String TABLE = "compileml_parity";
    private static final String EXPECTED = "cml_expected_";
    private static final int ROWS_PER_INSERT = 200;

    /** A column of the query, and the literal that the runtime's decision calls for. */
    private record Output(String name, String type, Function<Decision, String> expected) {}

    private final Artifact artifact;
    private final ArtifactContent content;
    private final Syntax syntax;
    private final OptionalInt topK;
    private final List<Output> outputs = new ArrayList<>();

    ParityScripts(Artifact artifact, Syntax syntax, OptionalInt topK) {
        this.artifact = artifact;
        this.content = ArtifactContent.of(artifact);
        this.syntax = syntax;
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

    String readme() {
        return """
                # Parity kit for %s

                Artifact `%s`.

                1. Run `rows.sql`. It creates the table `%s`: values on and beside every threshold, every
                   category, and missing values unless the artifact rejects them, with the runtime's decision for each row.
                2. Run `check.sql`, which holds the exported query over that table. `rows_checked` must be the number in
                   the first line of `rows.sql`, and `mismatches` must be 0.
                3. Drop the table.

                Both files are UTF-8.
                """.formatted(syntax.engine(), artifact.hash(), TABLE);
    }

    String rows() {
        Decider decider = Decider.of(artifact).withTopK(topK.orElse(0));
        // A rejected record would stop the whole query, so it is left out.
        List<String> rows = ParityRows.of(content).stream()
                .flatMap(record ->
                        ParityRows.expected(decider, record).map(decision -> values(record, decision)).stream())
                .toList();
        List<String> columns = Stream.concat(
                        content.features().inputs().stream().map(this::declaration),
                        outputs.stream().map(output -> EXPECTED + output.name() + " " + output.type()))
                .toList();
        StringBuilder script = new StringBuilder()
                .append(Sql.comment(rows.size() + " rows and their decisions under the artifact " + artifact.hash()))
                .append(Sql.comment("Run this on " + syntax.engine() + ", then check.sql, then drop " + TABLE + "."))
                .append("CREATE TABLE " + syntax.identifier(TABLE) + " (\n")
                .append(Sql.indent(String.join(",\n", columns)))
                .append("\n)" + syntax.tableOptions() + ";\n");
        for (int from = 0; from < rows.size(); from += ROWS_PER_INSERT) {
            script.append("INSERT INTO " + syntax.identifier(TABLE) + " VALUES\n")
                    .append(String.join(",\n", rows.subList(from, Math.min(from + ROWS_PER_INSERT, rows.size()))))
                    .append(";\n");
        }
        return script.toString();
    }

    private String declaration(Input input) {
        return syntax.identifier(input.column()) + " "
                + (input instanceof Input.TextCategory ? syntax.textType() : syntax.doubleType());
    }

    private String values(List<Field> record, Decision decision) {
        return Stream.concat(
                        record.stream().map(this::literal),
                        outputs.stream().map(output -> output.expected().apply(decision)))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private String literal(Field field) {
        if (field instanceof Field.Numeric number && !Double.isNaN(number.value())) {
            return syntax.number(number.value());
        }
        return field instanceof Field.Label label && !label.text().isEmpty() ? syntax.string(label.text()) : "NULL";
    }

    String check() {
        List<String> same = outputs.stream()
                .map(Output::name)
                .map(name -> "(" + name + " = " + EXPECTED + name + " OR " + name + " IS NULL AND " + EXPECTED + name
                        + " IS NULL)")
                .toList();
        return Sql.comment("After rows.sql, this must count every row of it, and no mismatch.")
                + "SELECT\n  COUNT(*) AS rows_checked,\n"
                + Sql.indent("COUNT(*) - COUNT(CASE WHEN\n" + Sql.indent(String.join("\nAND ", same))
                        + "\nTHEN 1 END) AS mismatches")
                + "\nFROM (\n" + new Query(artifact, syntax, TABLE, topK).text() + ") AS decided;\n";
    }
}
