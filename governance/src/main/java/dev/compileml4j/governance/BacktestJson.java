package dev.compileml4j.governance;

import static dev.compileml4j.governance.MeasureJson.figure;

import dev.compileml4j.governance.backtest.Development;
import dev.compileml4j.governance.backtest.GradeTests;
import dev.compileml4j.governance.backtest.Migration;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.stats.grades.Concentration;
import dev.compileml4j.stats.grades.MigrationMatrix;
import java.util.List;
import java.util.stream.IntStream;

/** The tests' figures as JSON. One that is not defined is null. */
final class BacktestJson {
    private BacktestJson() {}

    static Json.Obj addTo(Json.Obj head, GradeTests tests) {
        Development before = tests.development();
        Concentration now = tests.concentration();
        return head.with("significance", tests.significance())
                .with("weight_column", tests.weightColumn().map(Json::of).orElse(Json.NULL))
                .with("grades", Json.array(tests.labels(), Json::of))
                .with(
                        "jeffreys",
                        tests.overall()
                                .<Json>map(all -> Json.object()
                                        .with("overall", jeffreys(all))
                                        .with("grades", Json.array(tests.byGrade(), BacktestJson::jeffreys)))
                                .orElse(Json.NULL))
                .with(
                        "auc",
                        Json.object()
                                .with("current", figure(tests.auc().auc()))
                                .with("standard_error", figure(tests.auc().standardError()))
                                .with("development", figure(before.auc()))
                                .with("development_source", before.aucSource())
                                .with("p_value", figure(tests.aucPValue())))
                .with(
                        "migration",
                        tests.migration()
                                .map(moved -> migration(moved, tests.labels()))
                                .orElse(Json.NULL))
                .with(
                        "concentration",
                        Json.object()
                                .with("customers", Json.array(tests.customers(), grade -> Json.of(grade.rows())))
                                .with("cv", figure(now.variation()))
                                .with("herfindahl", figure(now.herfindahl()))
                                .with(
                                        "herfindahl_by_exposure",
                                        figure(tests.byExposure()
                                                .map(Concentration::herfindahl)
                                                .orElse(Double.NaN)))
                                .with("development_cv", figure(before.variation()))
                                .with("development_source", before.variationSource())
                                .with("p_value", figure(tests.concentrationPValue())));
    }

    private static Json jeffreys(GradeTests.PdTest test) {
        return Json.object()
                .with("grade", test.grade())
                .with("customers", test.defaults().total())
                .with("defaults", test.defaults().count())
                .with("default_rate", test.defaultRate())
                .with("pd", test.pd())
                .with("p_value", test.pValue());
    }

    private static Json migration(Migration moved, List<String> labels) {
        MigrationMatrix matrix = moved.matrix();
        List<Integer> grades = IntStream.range(0, matrix.grades()).boxed().toList();
        return Json.object()
                .with("upper_bandwidth", figure(matrix.upperBandwidth()))
                .with("lower_bandwidth", figure(matrix.lowerBandwidth()))
                .with("new_customers", moved.newcomers())
                .with(
                        "from",
                        Json.array(
                                grades,
                                from -> Json.object()
                                        .with("grade", labels.get(from))
                                        .with(
                                                "customers",
                                                matrix.starters().get(from).rows())
                                        .with(
                                                "defaulted",
                                                moved.defaulted().get(from).rows())
                                        .with("left", moved.left().get(from).rows())
                                        .with(
                                                "to",
                                                Json.array(
                                                        grades,
                                                        to -> Json.object()
                                                                .with("grade", labels.get(to))
                                                                .with(
                                                                        "customers",
                                                                        matrix.moves()
                                                                                .get(from)
                                                                                .get(to)
                                                                                .rows())
                                                                .with("share", figure(matrix.share(from, to)))
                                                                .with("z", figure(matrix.z(from, to)))
                                                                .with("p_value", figure(matrix.pValue(from, to)))))));
    }
}
