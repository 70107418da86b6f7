package dev.compileml4j.governance.documentation;

import static dev.compileml4j.governance.report.markup.Numerals.whole;

import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.model.provenance.UnusedColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What an artifact knows by itself of the table that it was compiled from. */
final class TrainingSample {
    private static final String NOT_RECORDED = "Not recorded";
    private static final String NONE = "None";

    private TrainingSample() {}

    /** Empty if the artifact records no table, so that "none" is never said for "not known". */
    static List<Fact> of(RecordedProvenance recorded) {
        return recorded.whole("data", "rows").map(rows -> facts(recorded, rows)).orElse(List.of());
    }

    private static List<Fact> facts(RecordedProvenance recorded, long rows) {
        String copies = recorded.whole("data", "copies")
                .map(count -> ", of which " + whole(count) + " were taken for copies")
                .orElse("");
        List<String> unused =
                recorded.unusedColumns().stream().map(UnusedColumn::name).toList();
        List<Fact> facts = new ArrayList<>();
        facts.add(new Fact("Rows", whole(rows) + copies));
        facts.add(new Fact("Outcome", outcome(recorded)));
        facts.add(new Fact(
                "Weights", recorded.weightColumn().map(TrainingSample::quoted).orElse(NONE)));
        recorded.text("options", "count_column")
                .ifPresent(column -> facts.add(new Fact("Cases a row", quoted(column))));
        recorded.text("options", "entity_column").ifPresent(column -> facts.add(new Fact("Customers", quoted(column))));
        facts.add(new Fact("Dates", dates(recorded)));
        facts.add(new Fact("Out of time", outOfTime(recorded)));
        facts.add(new Fact(
                "Ignored columns",
                recorded.at("options", "ignore")
                        .map(Statements::text)
                        .map(TrainingSample::orNone)
                        .orElse(NOT_RECORDED)));
        facts.add(new Fact(
                "Prohibited columns", orNone(String.join("; ", recorded.recipe().prohibited()))));
        facts.add(new Fact("Offered, but not used", orNone(String.join("; ", unused))));
        return List.copyOf(facts);
    }

    private static String outcome(RecordedProvenance recorded) {
        return recorded.text("outcome", "column")
                .map(column -> quoted(column)
                        + recorded.text("outcome", "bad_value")
                                .map(bad -> ", in which " + quoted(bad) + " is bad")
                                .orElse(""))
                .orElse(NONE);
    }

    private static String dates(RecordedProvenance recorded) {
        Optional<String> span = recorded.dates().map(dates -> dates.first() + " to " + dates.last());
        return recorded.text("options", "date_column")
                .map(column -> span.orElse("The span is not recorded") + ", in " + quoted(column))
                .orElse("No column of dates was named");
    }

    private static String outOfTime(RecordedProvenance recorded) {
        return recorded.text("out_of_time", "from")
                .map(from -> "Tested from " + from
                        + recorded.whole("out_of_time", "rows")
                                .map(rows -> ", on " + whole(rows) + " rows")
                                .orElse(""))
                .orElse("Not tested");
    }

    private static String orNone(String text) {
        return text.isEmpty() ? NONE : text;
    }

    static String quoted(String name) {
        return "“" + name + "”";
    }
}
