package dev.compileml4j.export.scorecard;

import dev.compileml4j.data.write.CsvBuffer;
import dev.compileml4j.export.scorecard.Scorecard.FeaturePoints;
import dev.compileml4j.export.scorecard.Scorecard.PairPoints;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** A scorecard as one long table. A pair's line has a second set of conditions. */
final class ScorecardCsv {
    private static final List<String> CONDITIONS =
            List.of("feature", "column", "above", "up_to", "values", "missing", "otherwise");
    private static final List<String> FORM = List.of("type", "unit");
    private static final Side NO_SIDE =
            new Side(Collections.nCopies(CONDITIONS.size(), ""), Collections.nCopies(FORM.size(), ""));

    private final CsvBuffer csv = new CsvBuffer();

    /** The cells that describe one bin. */
    private record Side(List<String> conditions, List<String> form) {}

    private ScorecardCsv() {}

    static String of(Scorecard card) {
        ScorecardCsv out = new ScorecardCsv();
        Side second = new Side(secondNames(CONDITIONS), secondNames(FORM));
        out.line("table", "raw_micro", new Side(CONDITIONS, FORM), second, "artifact_hash");
        out.line("base", Long.toString(card.baseMicro()), NO_SIDE, NO_SIDE, card.artifactHash());
        card.features().forEach(out::table);
        card.pairs().forEach(out::grid);
        return out.csv.toString();
    }

    private static List<String> secondNames(List<String> names) {
        return names.stream().map(name -> name + "_2").toList();
    }

    private void table(FeaturePoints table) {
        List<Side> bins = sides(table.axis());
        for (int bin = 0; bin < bins.size(); bin++) {
            line("feature", table.rawMicro().get(bin).toString(), bins.get(bin), NO_SIDE, "");
        }
    }

    private void grid(PairPoints grid) {
        List<Side> rows = sides(grid.rows());
        List<Side> columns = sides(grid.columns());
        for (int row = 0; row < rows.size(); row++) {
            for (int column = 0; column < columns.size(); column++) {
                line("pair", grid.rawMicro().get(row).get(column).toString(), rows.get(row), columns.get(column), "");
            }
        }
    }

    private void line(String table, String rawMicro, Side first, Side second, String hash) {
        csv.text(table).text(rawMicro);
        first.conditions().forEach(csv::text);
        second.conditions().forEach(csv::text);
        csv.text(hash);
        first.form().forEach(csv::text);
        second.form().forEach(csv::text);
        csv.endRow();
    }

    private static List<Side> sides(Axis axis) {
        return axis.bins().stream()
                .map(bin -> new Side(
                        List.of(
                                axis.feature(),
                                axis.column(),
                                bin.range().map(range -> bound(range.above())).orElse(""),
                                bin.range().map(range -> bound(range.upTo())).orElse(""),
                                values(bin),
                                bin.missing() ? "yes" : "",
                                bin.otherwise() ? "yes" : ""),
                        List.of(
                                bin.type().name().toLowerCase(Locale.ROOT),
                                bin.range().map(Bin.Range::unit).orElse(""))))
                .toList();
    }

    private static String bound(double bound) {
        return Double.isInfinite(bound) ? "" : ShortestDouble.brief(bound);
    }

    /** A JSON array, since a label may hold any separator. */
    private static String values(Bin bin) {
        List<Json> values = new ArrayList<>();
        bin.labels().forEach(label -> values.add(Json.of(label)));
        bin.numbers().forEach(number -> values.add(Json.of(number)));
        return values.isEmpty() ? "" : JsonWriter.compact(new Json.Array(values));
    }
}
