package dev.compileml4j.compiler;

import dev.compileml4j.data.write.CsvBuffer;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import java.util.List;

/** A profile for a spreadsheet: a row for each bin, with its column's facts repeated. It has the JSON's own values. */
final class ProfileCsv {
    private static final List<String> OF_COLUMN =
            List.of("type", "unit", "missing_rows", "special_values", "distinct", "least", "greatest", "trend");
    private static final List<String> OF_BIN = List.of(
            "bin",
            "kind",
            "above",
            "up_to",
            "labels",
            "rare_labels",
            "code",
            "rows",
            "share",
            "outcome_rows",
            "bad_rate",
            "woe",
            "iv");

    private ProfileCsv() {}

    static String of(DataProfile profile) {
        CsvBuffer csv = new CsvBuffer().text("column").text("column_iv");
        OF_COLUMN.forEach(csv::text);
        OF_BIN.forEach(csv::text);
        csv.text("left_out").endRow();
        for (ProfiledColumn column : profile.columns()) {
            Json.Obj facts = ProfileJson.facts(column);
            for (ProfiledBin bin : column.bins()) {
                csv.text(column.name());
                add(csv, facts, List.of("iv"));
                add(csv, facts, OF_COLUMN);
                add(csv, ProfileJson.bin(bin), OF_BIN);
                csv.empty().endRow();
            }
        }
        for (DataProfile.LeftOut column : profile.leftOut()) {
            csv.text(column.name()).empty();
            add(csv, Json.object(), OF_COLUMN);
            add(csv, Json.object(), OF_BIN);
            csv.text(ProfileText.word(column.cause())).endRow();
        }
        return csv.toString();
    }

    private static void add(CsvBuffer csv, Json.Obj values, List<String> fields) {
        for (String field : fields) {
            Json value = values.members().getOrDefault(field, Json.NULL);
            if (value.equals(Json.NULL)
                    || (value instanceof Json.Array list && list.items().isEmpty())) {
                csv.empty();
            } else {
                csv.text(value instanceof Json.Text text ? text.value() : JsonWriter.compact(value));
            }
        }
    }
}
