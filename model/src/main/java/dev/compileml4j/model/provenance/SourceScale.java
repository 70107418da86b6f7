package dev.compileml4j.model.provenance;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.stats.logistic.Logistic;
import java.util.List;
import java.util.Locale;

/**
 * How a regressor's output was read, where it is not the probability of a bad outcome.
 *
 * @param intercept with {@code slope}, the line from the output to the log-odds that a distilled model learns and that
 *     points count; 0 and 0 for the probability of a good outcome
 */
public record SourceScale(boolean higherIsSafer, ToldBy toldBy, OddsFrom oddsFrom, double intercept, double slope) {
    static final String KEY = "source_scale";

    /** Who said which way is riskier. */
    public enum ToldBy {
        USER,
        FILE,
        OUTCOMES
    }

    /** What says how risky an output is. */
    public enum OddsFrom {
        /** The output is the probability of a good outcome. */
        OUTPUT,
        OUTCOMES,
        /** The output is taken to be points on the stated scale. */
        POINTS,
        /** Only in stored artifacts, whose PDs then only put the records in order. */
        NOTHING
    }

    /** The probability of a bad outcome. */
    public double probability(double output) {
        return oddsFrom == OddsFrom.OUTPUT ? 1 - output : Logistic.probability(logOdds(output));
    }

    public double logOdds(double output) {
        return intercept + slope * output;
    }

    /** Which way is riskier and who said so, as a sentence. */
    public String direction() {
        String witness = switch (toldBy) {
            case USER -> "as was stated";
            case FILE -> "as its file says";
            case OUTCOMES -> "as the outcomes show";
        };
        return "A higher output of the source is " + (higherIsSafer ? "safer" : "riskier") + ", " + witness + ".";
    }

    public Json.Obj addTo(Json.Obj metadata) {
        Json.Obj json = Json.object()
                .with("higher", higherIsSafer ? "safer" : "riskier")
                .with("told_by", spelling(toldBy))
                .with("odds_from", spelling(oddsFrom));
        return metadata.with(
                KEY,
                oddsFrom == OddsFrom.OUTPUT
                        ? json
                        : json.with("intercept", intercept).with("slope", slope));
    }

    static SourceScale read(JsonField json) {
        return new SourceScale(
                json.get("higher").text().equals("safer"),
                json.get("told_by").oneOf(List.of(ToldBy.values()), SourceScale::spelling),
                json.get("odds_from").oneOf(List.of(OddsFrom.values()), SourceScale::spelling),
                json.get("intercept").readOr(0.0, JsonField::number),
                json.get("slope").readOr(0.0, JsonField::number));
    }

    private static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
