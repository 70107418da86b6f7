package dev.compileml4j.model.provenance;

import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.stats.inference.Interval;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The {@link Provenance} that an artifact's metadata still shows. Metadata is free-form, and another compiler may have
 * written it, so a part that is absent or of another type reads as empty.
 */
public record RecordedProvenance(Json.Obj metadata) {
    public Optional<ModelOrigin> origin() {
        return read(root -> root.get("mode").oneOf(List.of(ModelOrigin.values()), ModelOrigin::spelling));
    }

    /** What the modeller stated by hand. */
    public StatedRecipe recipe() {
        return read(root -> StatedRecipeJson.read(root.get(StatedRecipeJson.KEY)))
                .orElse(StatedRecipe.NONE);
    }

    /** The shapes that were set by hand. It lists no column that was left wholly to the learner. */
    public ModelDesign design() {
        return recipe().design();
    }

    /** The value under these keys as it stands, for a caller that only repeats it. */
    public Optional<Json> at(String... keys) {
        return read(root -> {
            JsonField field = root;
            for (String key : keys) {
                field = field.get(key);
            }
            return field.value();
        });
    }

    /** The same, if it is text. */
    public Optional<String> text(String... keys) {
        return at(keys).filter(Json.Text.class::isInstance).map(value -> ((Json.Text) value).value());
    }

    /** The same, if it is a whole number. */
    public Optional<Long> whole(String... keys) {
        return at(keys).filter(Json.Int.class::isInstance).map(value -> ((Json.Int) value).value());
    }

    /** The recalibrations and policies since the compilation, oldest first. */
    public List<Revision> revisions() {
        return RevisionJson.read(this);
    }

    public boolean wasRecalibrated() {
        return at("recalibration").isPresent();
    }

    public Optional<DateSpan> dates() {
        return read(root -> DateSpan.read(root.get(DateSpan.KEY)));
    }

    public Optional<SourceScale> sourceScale() {
        return read(root -> SourceScale.read(root.get(SourceScale.KEY)));
    }

    /** Whether it was compiled to equal its source on any record. The first release judged that from the table alone. */
    public boolean equalsSourceEverywhere() {
        return origin().equals(Optional.of(ModelOrigin.DIRECT))
                && whole("quantization", "source_trees").isPresent();
    }

    public Optional<LatentMap> latentMap() {
        return read(root -> {
            JsonField map = root.get("latent_map");
            return new LatentMap(
                    map.get("link").text().equals("logit"),
                    map.get("intercept").number(),
                    map.get("slope").number());
        });
    }

    public Optional<Double> trainingRows() {
        return read(root -> root.get("data").get("rows").number());
    }

    public Optional<Double> inSampleGini() {
        return read(root -> root.get("in_sample").get("gini").number());
    }

    public Optional<Double> outOfSampleGini() {
        return read(root -> root.get("out_of_sample").get("gini").number());
    }

    /** With its 95% interval, which an artifact of the first release lacks. */
    public Optional<Interval> outOfSampleInterval() {
        return giniInterval("out_of_sample");
    }

    public Optional<Interval> outOfTimeInterval() {
        return giniInterval("out_of_time");
    }

    private Optional<Interval> giniInterval(String key) {
        return read(root -> root.get(key).get("gini_interval").items().stream()
                        .map(JsonField::number)
                        .toList())
                .filter(ends -> ends.size() == 2)
                .flatMap(ends ->
                        read(root -> new Interval(root.get(key).get("gini").number(), ends.get(0), ends.get(1))));
    }

    /** Whether the user gave the bands' edges, so that no method found them. */
    public boolean bandsWereGiven() {
        return read(root -> root.get("bands").get("method").text()).equals(Optional.of(Provenance.BandFit.GIVEN));
    }

    /** The training rows in each band. */
    public double[] bandRows() {
        return read(root -> root.get("bands").get("counts").items().stream()
                        .mapToDouble(JsonField::number)
                        .toArray())
                .orElse(new double[0]);
    }

    public Optional<String> weightColumn() {
        return read(root -> root.get("options").get("weight_column").text());
    }

    /** The weights of the last recalibration, or else of the compilation. */
    public Optional<String> latestWeightColumn() {
        return read(root -> root.get("recalibration")
                        .get("outcome")
                        .get("weight_column")
                        .text())
                .or(this::weightColumn);
    }

    public boolean thresholdsWereRounded() {
        return read(root -> root.get("options").get("threshold_decimals").number())
                .isPresent();
    }

    /** The bad outcome in a column of this name when the artifact was last recalibrated, or else compiled. */
    public Optional<String> badValue(String column) {
        return badValue(column, root -> root.get("recalibration").get("outcome"))
                .or(() -> badValue(column, root -> root.get("outcome")));
    }

    private Optional<String> badValue(String column, UnaryOperator<JsonField> outcome) {
        return read(root -> outcome.apply(root).get("column").text())
                .filter(column.strip()::equalsIgnoreCase)
                .flatMap(same ->
                        read(root -> outcome.apply(root).get("bad_value").text()));
    }

    public List<UnusedColumn> unusedColumns() {
        return read(root -> root.get("unused_columns").items().stream()
                        .map(entry -> new UnusedColumn(
                                entry.get("column").text(),
                                entry.get("type").text().equals("number"),
                                entry.find("unit").map(JsonField::text).orElse("")))
                        .toList())
                .orElse(List.of());
    }

    <T> Optional<T> read(Function<JsonField, T> part) {
        try {
            return Optional.of(part.apply(JsonField.root(metadata)));
        } catch (JsonException absentOrOdd) {
            return Optional.empty();
        }
    }
}
