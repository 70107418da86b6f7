package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.backtest.BacktestTables;
import dev.compileml4j.governance.backtest.BacktestVerdict;
import dev.compileml4j.governance.backtest.GradeTests;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.stats.grades.MigrationMatrix;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/** {@link GradeTests} as a caller sees them. */
record BacktestResult(
        String artifactHash,
        GradeTests tests,
        BacktestVerdict verdict,
        List<BrokenColumn> brokenFeed,
        List<Problem> problems,
        List<String> warnings)
        implements BacktestFigures {
    @Override
    public List<String> findings() {
        return verdict.findings();
    }

    @Override
    public List<String> skipped() {
        return verdict.skipped();
    }

    @Override
    public OptionalDouble jeffreysPValue() {
        return defined(tests.overall().map(GradeTests.PdTest::pValue).orElse(Double.NaN));
    }

    @Override
    public Map<String, Double> jeffreysPValues() {
        Map<String, Double> byGrade = new LinkedHashMap<>();
        tests.byGrade().forEach(test -> byGrade.put(test.grade(), test.pValue()));
        return Collections.unmodifiableMap(byGrade);
    }

    @Override
    public OptionalDouble auc() {
        return defined(tests.auc().auc());
    }

    @Override
    public OptionalDouble aucPValue() {
        return defined(tests.aucPValue());
    }

    @Override
    public OptionalDouble upperBandwidth() {
        return ofMigration(MigrationMatrix::upperBandwidth);
    }

    @Override
    public OptionalDouble lowerBandwidth() {
        return ofMigration(MigrationMatrix::lowerBandwidth);
    }

    @Override
    public OptionalDouble migrationShare(int from, int to) {
        return ofMigration(matrix -> matrix.share(from, to));
    }

    @Override
    public OptionalDouble migrationPValue(int from, int to) {
        return ofMigration(matrix -> matrix.pValue(from, to));
    }

    @Override
    public OptionalDouble herfindahlIndex() {
        return defined(tests.concentration().herfindahl());
    }

    @Override
    public OptionalDouble concentrationPValue() {
        return defined(tests.concentrationPValue());
    }

    @Override
    public String toText() {
        return new BacktestTables(tests).text(verdict);
    }

    @Override
    public String toJson() {
        Json.Obj head = Json.object()
                .with("verdict", verdict.summary())
                .with("findings", Json.array(findings(), Json::of))
                .with("skipped", Json.array(skipped(), Json::of))
                .with("artifact_hash", artifactHash)
                .with("broken_feed", Json.array(brokenFeed, MeasureJson::of))
                .with("warnings", Json.array(warnings, Json::of));
        return JsonWriter.indented(BacktestJson.addTo(head, tests));
    }

    private OptionalDouble ofMigration(ToDoubleFunction<MigrationMatrix> figure) {
        return defined(tests.migration()
                .map(moved -> figure.applyAsDouble(moved.matrix()))
                .orElse(Double.NaN));
    }

    private static OptionalDouble defined(double figure) {
        return Double.isNaN(figure) ? OptionalDouble.empty() : OptionalDouble.of(figure);
    }
}
