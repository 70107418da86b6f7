package dev.compileml4j.export.sql;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.tables.ModelTables;
import dev.compileml4j.scoring.output.DecisionColumns;
import dev.compileml4j.scoring.output.DecisionColumns.Column;
import dev.compileml4j.scoring.output.DecisionColumns.Medium;
import dev.compileml4j.scoring.output.Detail;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Puts the steps together, and sets their result beside the source columns.
 *
 * @param table a name, or dbt's call that gives one
 * @param names the table's name for each input that it calls otherwise
 * @param topK empty for no reasons and no notice
 */
public record SqlQuery(Artifact artifact, SqlSyntax syntax, String table, Map<String, String> names, OptionalInt topK) {
    public SqlQuery {
        names = Map.copyOf(names);
    }

    SqlQuery over(String otherTable) {
        return new SqlQuery(artifact, syntax, otherTable, names, topK);
    }

    /** One for each input, in their order. */
    List<SourceColumn> columns() {
        NameChecks.requireInputs(names.keySet(), artifact.inputNames());
        List<SourceColumn> columns = new ArrayList<>();
        for (Input input : Artifacts.content(artifact).features().inputs()) {
            String name = names.getOrDefault(input.column(), input.column());
            // No engine but PostgreSQL has an escape inside a name, so Jinja itself must write the brace.
            String written = Jinja.isDbtTable(table) ? Jinja.escape(syntax.identifier(name)) : syntax.identifier(name);
            columns.add(new SourceColumn(input, columns.size(), name, SqlSyntax.SOURCE + "." + written));
        }
        return columns;
    }

    DecisionColumns outputs() {
        return DecisionColumns.of(
                artifact, Medium.SQL, topK.isPresent() ? Detail.REASONS : Detail.SCORE, topK.orElse(0));
    }

    public String text() {
        ArtifactContent content = Artifacts.content(artifact);
        List<SourceColumn> columns = columns();
        String source = NameChecks.table(syntax, table) + " AS " + SqlSyntax.SOURCE;
        RowLink.UserTable rows = new RowLink.UserTable(
                source, columns.stream().map(SourceColumn::cell).toList());
        WithClause steps = new WithClause(syntax);
        DecisionColumns outputs = outputs();
        UnusualSql unusual = new UnusualSql(syntax, columns, outputs);
        InputSteps inputs = new InputSteps(syntax, content.features(), columns, unusual);
        ModelSql model = new ModelSql(syntax, ModelTables.of(content));
        Optional<NoticeSteps> notice = content.policy()
                .filter(policy -> topK.isPresent())
                .map(policy -> new NoticeSteps(syntax, model, content, policy));
        GradeSteps grades = new GradeSteps(syntax, content);

        inputs.addTo(steps, rows, notice.map(NoticeSteps::sentences));
        model.addBinsTo(steps);
        if (topK.isPresent()) {
            new ReasonSteps(syntax, model, content, topK.getAsInt()).addTo(steps, outputs, notice);
        } else {
            model.addScoreTo(
                    steps, "The raw score: base, main effects, then interactions and any deeper trees (section 4).");
        }
        grades.addTo(steps);
        List<String> given = notice.map(NoticeSteps::givenColumns).orElse(List.of());
        content.policy().ifPresent(policy -> grades.addPolicyTo(steps, policy, given));

        List<RowLink.OutputColumn> results = new ArrayList<>();
        for (Column output : outputs.list()) {
            String value = switch (output.field()) {
                case ARTIFACT_HASH -> syntax.string(artifact.hash());
                case POINTS -> content.points().orElseThrow().offset() + " - " + steps.last() + ".latent_int";
                case UNSEEN_COUNT -> unusual.unseenCount(steps.last());
                case MISSING, UNSEEN, OUT_OF_RANGE -> unusual.list(steps.last(), output.field());
                case NOTICE_CODE, NOTICE_MESSAGE, NOTICE_IMPACT ->
                    notice.orElseThrow().valueOf(steps.last(), output);
                default -> steps.last() + "." + output.name();
            };
            results.add(new RowLink.OutputColumn(output.name(), value));
        }
        String text = header() + syntax.rowLink().query(rows, steps, results);
        NameChecks.requireDistinctColumns(
                syntax, columns.stream().map(SourceColumn::name).toList(), outputs.names());
        NameChecks.requireWritable(text);
        return text;
    }

    private String header() {
        return Sql.comment("Decisions of the artifact " + artifact.hash())
                + Sql.comment("Written by compileml4j for " + syntax.engine() + ". For another engine, export again"
                        + " with its dialect.")
                + Sql.comment(
                        "Thresholds include the input precision. Sections are those of the artifact specification.");
    }
}
