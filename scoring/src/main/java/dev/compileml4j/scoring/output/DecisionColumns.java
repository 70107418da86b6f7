package dev.compileml4j.scoring.output;

import static dev.compileml4j.scoring.output.DecisionField.ADVERSE_CODE;
import static dev.compileml4j.scoring.output.DecisionField.ADVERSE_IMPACT;
import static dev.compileml4j.scoring.output.DecisionField.ARTIFACT_HASH;
import static dev.compileml4j.scoring.output.DecisionField.BAND;
import static dev.compileml4j.scoring.output.DecisionField.BAND_IDX;
import static dev.compileml4j.scoring.output.DecisionField.FAVORABLE_CODE;
import static dev.compileml4j.scoring.output.DecisionField.FAVORABLE_IMPACT;
import static dev.compileml4j.scoring.output.DecisionField.FEATURE_IMPACT;
import static dev.compileml4j.scoring.output.DecisionField.LATENT_INT;
import static dev.compileml4j.scoring.output.DecisionField.LATENT_MICRO;
import static dev.compileml4j.scoring.output.DecisionField.MISSING;
import static dev.compileml4j.scoring.output.DecisionField.OUT_OF_RANGE;
import static dev.compileml4j.scoring.output.DecisionField.PD;
import static dev.compileml4j.scoring.output.DecisionField.PD_PPM;
import static dev.compileml4j.scoring.output.DecisionField.RAW_MICRO;
import static dev.compileml4j.scoring.output.DecisionField.UNSEEN;
import static dev.compileml4j.scoring.output.DecisionField.UNSEEN_COUNT;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Contribution;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Reason;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.Unusual;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns that a decision fills in a table: their names, order, types and values, wherever it is written. */
public record DecisionColumns(List<Column> list, Detail detail, String artifactHash) {
    /** Names a record's position in its table, in CSV and JSON. */
    static final String ROW = "row";

    /** Parts the {@link DecisionField.Type#NAMES} where a cell can only be text. */
    public static final String NAME_SEPARATOR = ";";

    /** A top-k beyond this and beyond the features would only add columns that are always empty. */
    private static final int MAX_IDLE_RANKS = 100;

    /** Where the table is written. */
    public enum Medium {
        CSV,
        SQL,
        SPARK
    }

    /** One column. The index is a reason's rank or a feature's position, from 0, and otherwise 0. */
    public record Column(String name, DecisionField field, int index) {
        public DecisionField.Type type() {
            return field.type();
        }
    }

    public DecisionColumns {
        list = List.copyOf(list);
    }

    public static DecisionColumns of(Artifact artifact, Medium medium, Detail detail, int topK) {
        Features features = Artifacts.content(artifact).features();
        boolean sql = medium == Medium.SQL;
        boolean hasCategories = features.inputs().stream().anyMatch(Input.Category.class::isInstance);
        List<Column> list = new ArrayList<>();

        if (sql) {
            add(list, BAND, BAND_IDX, LATENT_INT, LATENT_MICRO, PD, PD_PPM, RAW_MICRO);
        } else {
            add(list, BAND, LATENT_INT, PD, PD_PPM, RAW_MICRO);
        }
        if (detail != Detail.SCORE) {
            int ranks = Math.min(topK, Math.max(features.count(), MAX_IDLE_RANKS));
            addReasons(list, ranks, ADVERSE_CODE, ADVERSE_IMPACT);
            addReasons(list, ranks, FAVORABLE_CODE, FAVORABLE_IMPACT);
        }
        if (detail == Detail.CONTRIBUTIONS) {
            for (int feature = 0; feature < features.count(); feature++) {
                list.add(repeated(FEATURE_IMPACT, features.names().get(feature), feature));
            }
        }
        if (sql && hasCategories) {
            add(list, UNSEEN_COUNT);
        }
        add(list, ARTIFACT_HASH);
        if (features.recordsTraining()) {
            add(list, MISSING, UNSEEN, OUT_OF_RANGE);
        } else if (medium == Medium.SPARK || (sql && hasCategories)) {
            add(list, UNSEEN);
        }
        return new DecisionColumns(list, detail, artifact.hash());
    }

    private static void add(List<Column> list, DecisionField... fields) {
        for (DecisionField field : fields) {
            list.add(new Column(field.columnName(), field, 0));
        }
    }

    private static void addReasons(List<Column> list, int ranks, DecisionField code, DecisionField impact) {
        for (int rank = 0; rank < ranks; rank++) {
            list.add(repeated(code, rank + 1, rank));
            list.add(repeated(impact, rank + 1, rank));
        }
    }

    private static Column repeated(DecisionField field, Object label, int index) {
        return new Column(field.columnName().formatted(label), field, index);
    }

    public List<String> names() {
        return list.stream().map(Column::name).toList();
    }

    /** A new list with a value for each column, under {@link Detail#SCORE}. */
    public List<@Nullable Object> values(Score score, Unusual unusual) {
        return values(score, unusual, List.of(), List.of(), List.of());
    }

    /** A new list with a value for each column. Those of a rank that has no reason are null. */
    public List<@Nullable Object> values(Decision decision, Unusual unusual) {
        List<Contribution> contributions = detail == Detail.CONTRIBUTIONS ? decision.contributions() : List.of();
        return values(decision.score(), unusual, decision.adverseReasons(), decision.favorableReasons(), contributions);
    }

    private List<@Nullable Object> values(
            Score score, Unusual unusual, List<Reason> adverse, List<Reason> favorable, List<Contribution> impacts) {
        List<@Nullable Object> values = new ArrayList<>(list.size());
        for (Column column : list) {
            values.add(
                    switch (column.field) {
                        case BAND -> score.band();
                        case BAND_IDX -> (long) score.bandIndex();
                        case LATENT_INT -> score.latentInt();
                        case LATENT_MICRO -> score.latentMicro();
                        case PD -> score.pd();
                        case PD_PPM -> (long) score.pdPpm();
                        case RAW_MICRO -> score.rawMicro();
                        case ADVERSE_CODE -> part(adverse, column.index, Reason::code);
                        case ADVERSE_IMPACT -> part(adverse, column.index, Reason::impactInt);
                        case FAVORABLE_CODE -> part(favorable, column.index, Reason::code);
                        case FAVORABLE_IMPACT -> part(favorable, column.index, Reason::impactInt);
                        case FEATURE_IMPACT -> impacts.get(column.index).impactInt();
                        case UNSEEN_COUNT -> (long) unusual.unseen().size();
                        case ARTIFACT_HASH -> artifactHash;
                        case MISSING, UNSEEN, OUT_OF_RANGE -> column.field.namesIn(unusual);
                    });
        }
        return values;
    }

    private static @Nullable Object part(List<Reason> reasons, int rank, Function<Reason, Object> part) {
        return rank < reasons.size() ? part.apply(reasons.get(rank)) : null;
    }
}
