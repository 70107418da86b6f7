package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.tables.ModelTables;
import java.util.Optional;

/** The stages of a decision, prepared once for one artifact. Thread-safe. */
public record Engine(
        RowEngine rows,
        Grading grading,
        DisplayRounding rounding,
        Optional<ColumnTables> columnTables,
        ReasonRanking ranking,
        Optional<NoticeTables> noticeTables) {
    public Engine(ArtifactContent content) {
        this(
                content,
                ModelTables.of(content),
                new DisplayRounding(content.ratio(), content.features().count()));
    }

    private Engine(ArtifactContent content, ModelTables tables, DisplayRounding rounding) {
        this(
                new RowEngine(tables, content.features().baseline()),
                new Grading(content),
                rounding,
                ColumnTables.of(tables, rounding),
                new ReasonRanking(content.reasonTexts(), content.topK()),
                content.policy().map(policy -> new NoticeTables(policy, rounding)));
    }

    public Engine withRanking(ReasonRanking other) {
        return new Engine(rows, grading, rounding, columnTables, other, noticeTables);
    }

    public int featureCount() {
        return rows.baseline.length;
    }

    public BatchEngine newBatch(int capacity) {
        return columnTables.isPresent()
                ? new ColumnBatch(this, columnTables.get(), capacity)
                : new RowByRowBatch(this, capacity);
    }
}
