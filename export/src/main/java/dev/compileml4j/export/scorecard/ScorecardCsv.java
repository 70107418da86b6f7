package dev.compileml4j.export.scorecard;

import dev.compileml4j.data.write.CsvBuffer;
import dev.compileml4j.model.card.Bin;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.model.card.CardGrid;
import dev.compileml4j.model.card.CardLine;
import dev.compileml4j.model.card.CardScale;
import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.model.card.LineEvidence;
import dev.compileml4j.model.card.TableEvidence;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/** A scorecard as one long table. A pair's line has a second set of conditions. */
final class ScorecardCsv {
    private static final List<String> COLUMNS = List.of(("table raw_micro"
                    + " feature column above up_to values missing otherwise"
                    + " feature_2 column_2 above_2 up_to_2 values_2 missing_2 otherwise_2"
                    + " artifact_hash type unit type_2 unit_2"
                    + " points label kind kind_2 special_name set_by_hand rows share bad_rate woe iv withheld table_iv")
            .split(" "));
    private static final int DECIMALS = 6;

    private final CsvBuffer csv = new CsvBuffer();
    private final Card card;
    private final CardScale scale;
    /** Those of the line that is being written, by column. The rest are empty. */
    private final Map<String, String> cells = new HashMap<>();

    private ScorecardCsv(Scorecard scorecard) {
        this.card = scorecard.card();
        this.scale = scorecard.scale();
    }

    static String of(Scorecard scorecard) {
        ScorecardCsv out = new ScorecardCsv(scorecard);
        COLUMNS.forEach(out.csv::text);
        out.csv.endRow();
        out.cells.put("artifact_hash", scorecard.artifactHash());
        out.endLine("base", out.card.baseMicro(), out.scale.basePoints(out.card));
        out.card.tables().forEach(out::table);
        out.card.grids().forEach(out::grid);
        return out.csv.toString();
    }

    private void table(Characteristic table) {
        for (int index = 0; index < table.lines().size(); index++) {
            CardLine line = table.lines().get(index);
            conditions(table, line.bin(), "");
            cells.put("label", table.label());
            cells.put("special_name", line.name().orElse(""));
            cells.put("set_by_hand", line.setByHand());
            if (table.evidence().isPresent()) {
                evidence(table.evidence().get(), table.evidence().get().lines().get(index));
            }
            endLine("feature", line.rawMicro(), scale.points(line.rawMicro()));
        }
    }

    private void evidence(TableEvidence table, LineEvidence line) {
        cells.put("rows", Long.toString(line.rows()));
        figure("share", OptionalDouble.of(line.share()));
        figure("bad_rate", line.badRate());
        figure("woe", table.weightOfEvidence(line));
        figure("iv", table.informationValue(line));
        figure("table_iv", table.informationValue());
        cells.put("withheld", table.isWithheld(line) ? "yes" : "");
    }

    private void figure(String column, OptionalDouble value) {
        value.ifPresent(known -> cells.put(
                column,
                new BigDecimal(known).setScale(DECIMALS, RoundingMode.HALF_UP).toPlainString()));
    }

    private void grid(CardGrid grid) {
        for (int row = 0; row < grid.rows().size(); row++) {
            for (int column = 0; column < grid.columns().size(); column++) {
                conditions(card.table(grid.rows()), grid.rows().bins().get(row), "");
                conditions(card.table(grid.columns()), grid.columns().bins().get(column), "_2");
                if (grid.evidence().isPresent()) {
                    cells.put("rows", Long.toString(grid.evidence().get().rows()[row][column]));
                }
                long rawMicro = grid.rawMicro()[row][column];
                endLine("pair", rawMicro, scale.points(rawMicro));
            }
        }
    }

    private void conditions(Characteristic table, Bin bin, String suffix) {
        cells.put("feature" + suffix, table.feature());
        cells.put("column" + suffix, table.column());
        bin.range().ifPresent(range -> {
            cells.put("above" + suffix, bound(range.above()));
            cells.put("up_to" + suffix, bound(range.upTo()));
            cells.put("unit" + suffix, range.unit());
        });
        cells.put("values" + suffix, values(bin));
        cells.put("missing" + suffix, bin.missing() ? "yes" : "");
        cells.put("otherwise" + suffix, bin.otherwise() ? "yes" : "");
        cells.put("kind" + suffix, bin.kind().name().toLowerCase(Locale.ROOT));
        cells.put("type" + suffix, bin.type().name().toLowerCase(Locale.ROOT));
    }

    private void endLine(String table, long rawMicro, BigDecimal points) {
        cells.put("table", table);
        cells.put("raw_micro", Long.toString(rawMicro));
        // As in a decision, "points" are only ever the lender's.
        cells.put("points", scale.lender().isPresent() ? points.toPlainString() : "");
        COLUMNS.forEach(column -> csv.text(cells.getOrDefault(column, "")));
        csv.endRow();
        cells.clear();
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
