package dev.compileml4j.model.card;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A card's evidence in an artifact's metadata. The counts are in the order of the card's lines and cells. */
public final class EvidenceJson {
    private static final String KEY = "evidence";
    /** A change to how values are gathered into lines needs a new one, or old counts would land on the wrong lines. */
    private static final int LAYOUT = 1;

    private EvidenceJson() {}

    /** The metadata with the evidence of this card, every table of which has some. */
    public static Json.Obj with(Json.Obj metadata, Card card) {
        return metadata.with(
                KEY,
                Json.object()
                        .with("layout", LAYOUT)
                        .with("tables", Json.array(card.tables(), EvidenceJson::table))
                        .with("grids", Json.array(card.grids(), grid -> grid(card, grid))));
    }

    private static Json table(Characteristic table) {
        TableEvidence evidence = table.evidence().orElseThrow();
        Json.Obj json = Json.object()
                .with("column", table.column())
                .with("rows", Json.array(evidence.lines(), line -> Json.of(line.rows())))
                .with("share", Json.array(evidence.lines(), line -> Json.of(line.share())));
        if (evidence.hasOutcomes()) {
            json = json.with("bad_rate", Json.array(evidence.lines(), EvidenceJson::badRate));
        }
        if (evidence.withheld().isEmpty()) {
            return json;
        }
        LineEvidence pool = evidence.withheld().get();
        return json.with(
                "withheld",
                Json.object()
                        .with("rows", pool.rows())
                        .with("share", pool.share())
                        .with("bad_rate", badRate(pool)));
    }

    private static Json badRate(LineEvidence line) {
        return line.badRate().isPresent() ? Json.of(line.badRate().getAsDouble()) : Json.NULL;
    }

    private static Json grid(Card card, CardGrid grid) {
        Json.Obj json = Json.object().with("columns", columns(card, grid));
        return grid.evidence()
                .map(counted -> json.with("rows", cells(counted.rows())))
                .orElse(json);
    }

    private static Json columns(Card card, CardGrid grid) {
        return Json.array(
                List.of(grid.rows(), grid.columns()),
                axis -> Json.of(card.table(axis).column()));
    }

    private static Json cells(long[][] cells) {
        return Json.array(
                List.of(cells), row -> Json.array(Arrays.stream(row).boxed().toList(), Json::of));
    }

    /** Empty if there is none, or if it does not fit the card, as after another tool has changed the model. */
    static Optional<CardEvidence> read(Json.Obj metadata, Card card) {
        try {
            JsonField root = JsonField.root(metadata).get(KEY);
            root.get("layout").integer(LAYOUT, LAYOUT);
            List<TableEvidence> tables = new ArrayList<>();
            for (JsonField table : root.get("tables").items(card.tables().size(), "table")) {
                tables.add(readTable(table, card.tables().get(tables.size())));
            }
            List<Optional<GridEvidence>> grids = new ArrayList<>();
            for (JsonField grid : root.get("grids").items(card.grids().size(), "grid")) {
                grids.add(readGrid(grid, card, card.grids().get(grids.size())));
            }
            return Optional.of(new CardEvidence(tables, grids));
        } catch (JsonException absentOrOdd) {
            return Optional.empty();
        }
    }

    private static TableEvidence readTable(JsonField json, Characteristic table) {
        json.get("column").requireText(table.column());
        int size = table.lines().size();
        List<JsonField> rows = json.get("rows").items(size, "line");
        List<JsonField> shares = json.get("share").items(size, "line");
        Optional<List<JsonField>> rates = json.find("bad_rate").map(each -> each.items(size, "line"));
        return new TableEvidence(
                IntStream.range(0, size)
                        .mapToObj(line -> readLine(rows.get(line), shares.get(line), rates.map(each -> each.get(line))))
                        .toList(),
                json.find("withheld")
                        .map(pool -> readLine(pool.get("rows"), pool.get("share"), pool.find("bad_rate"))));
    }

    private static LineEvidence readLine(JsonField rows, JsonField share, Optional<JsonField> badRate) {
        return new LineEvidence(
                rows.integer(0, Long.MAX_VALUE),
                fraction(share),
                badRate.flatMap(JsonField::optional).stream()
                        .mapToDouble(EvidenceJson::fraction)
                        .findFirst());
    }

    private static double fraction(JsonField field) {
        if (field.number() < 0 || field.number() > 1) {
            throw field.expected("a number from 0 to 1");
        }
        return field.number();
    }

    private static Optional<GridEvidence> readGrid(JsonField json, Card card, CardGrid grid) {
        if (!json.get("columns").value().equals(columns(card, grid))) {
            throw json.problem("is of other columns");
        }
        return json.find("rows").map(rows -> readCells(rows, grid));
    }

    private static GridEvidence readCells(JsonField json, CardGrid grid) {
        return new GridEvidence(json.items(grid.rows().size(), "row").stream()
                .map(row -> row.items(grid.columns().size(), "column").stream()
                        .mapToLong(cell -> cell.integer(0, Long.MAX_VALUE))
                        .toArray())
                .toArray(long[][]::new));
    }
}
