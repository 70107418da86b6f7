package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.tables.ModelTables;
import java.util.Optional;

/** The stages of a decision, prepared once for one artifact. Thread-safe. */
public final class Engine {
    private final RowEngine rows;
    private final Grading grading;
    private final DisplayRounding rounding;
    private final Optional<ColumnTables> columnTables;
    private final ReasonRanking ranking;

    public Engine(ArtifactContent content) {
        ModelTables tables = ModelTables.of(content);
        rows = new RowEngine(tables, content.features().baseline());
        grading = new Grading(content);
        rounding = new DisplayRounding(content.ratio(), content.features().count());
        columnTables = ColumnTables.of(tables, rounding);
        ranking = new ReasonRanking(content.reasonTexts(), content.topK());
    }

    /** The same stages with another ranking. */
    public Engine(Engine stages, ReasonRanking ranking) {
        this.rows = stages.rows;
        this.grading = stages.grading;
        this.rounding = stages.rounding;
        this.columnTables = stages.columnTables;
        this.ranking = ranking;
    }

    public int featureCount() {
        return rows.baseline.length;
    }

    public RowEngine rows() {
        return rows;
    }

    public Grading grading() {
        return grading;
    }

    public DisplayRounding rounding() {
        return rounding;
    }

    public ReasonRanking ranking() {
        return ranking;
    }

    public BatchEngine newBatch(int capacity) {
        return columnTables.isPresent()
                ? new ColumnBatch(this, columnTables.get(), capacity)
                : new RowByRowBatch(this, capacity);
    }
}
