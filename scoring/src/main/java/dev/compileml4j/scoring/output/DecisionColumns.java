package dev.compileml4j.scoring.output;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Contribution;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.NoticeReason;
import dev.compileml4j.runtime.Policy;
import dev.compileml4j.runtime.Reason;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.Unusual;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.Features;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The columns that a decision fills in a table: their names, order, types and values, wherever it is written. */
public record DecisionColumns(List<Column> list, Detail detail, String artifactHash) {
    /** Names a record's position in its table, in CSV, JSON and Parquet. */
    public static final String ROW = "row";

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
        int ranks = Math.min(topK, Math.max(features.count(), MAX_IDLE_RANKS));
        int noticeRanks = artifact.policy().map(Policy::noticeRanks).orElse(0);
        List<Column> list = new ArrayList<>();
        for (DecisionField field : DecisionField.values()) {
            boolean appears = switch (field) {
                case BAND, LATENT_INT, PD, PD_PPM, RAW_MICRO, ARTIFACT_HASH -> true;
                case BAND_IDX, LATENT_MICRO -> sql;
                case POINTS -> artifact.hasPoints();
                case ADVERSE_CODE, ADVERSE_IMPACT, FAVORABLE_CODE, FAVORABLE_IMPACT -> detail != Detail.SCORE;
                case FEATURE_IMPACT -> detail == Detail.CONTRIBUTIONS;
                case UNSEEN_COUNT -> sql && hasCategories;
                case MISSING, OUT_OF_RANGE -> features.recordsTraining();
                case UNSEEN -> features.recordsTraining() || medium == Medium.SPARK || (sql && hasCategories);
                case ACTION -> artifact.policy().isPresent();
                case NOTICE_CODE, NOTICE_MESSAGE, NOTICE_IMPACT -> detail != Detail.SCORE;
            };
            if (appears) {
                add(list, field, field.isOfThePolicy() ? noticeRanks : ranks, features.names());
            }
        }
        return new DecisionColumns(list, detail, artifact.hash());
    }

    private static void add(List<Column> list, DecisionField field, int ranks, List<String> features) {
        switch (field) {
            // A reason's columns stand together, so the others are added with its code.
            case ADVERSE_IMPACT, FAVORABLE_IMPACT, NOTICE_MESSAGE, NOTICE_IMPACT -> {}
            case ADVERSE_CODE -> addReasons(list, ranks, field, DecisionField.ADVERSE_IMPACT);
            case FAVORABLE_CODE -> addReasons(list, ranks, field, DecisionField.FAVORABLE_IMPACT);
            case NOTICE_CODE ->
                addReasons(list, ranks, field, DecisionField.NOTICE_MESSAGE, DecisionField.NOTICE_IMPACT);
            case FEATURE_IMPACT -> {
                for (int feature = 0; feature < features.size(); feature++) {
                    list.add(new Column(field.columnName().formatted(features.get(feature)), field, feature));
                }
            }
            default -> list.add(new Column(field.columnName(), field, 0));
        }
    }

    private static void addReasons(List<Column> list, int ranks, DecisionField... fields) {
        for (int rank = 0; rank < ranks; rank++) {
            for (DecisionField field : fields) {
                list.add(new Column(field.columnName().formatted(rank + 1), field, rank));
            }
        }
    }

    public List<String> names() {
        return list.stream().map(Column::name).toList();
    }

    /** A new list with a value for each column, under {@link Detail#SCORE}. */
    public List<@Nullable Object> values(Score score, Unusual unusual) {
        return values(score, unusual, List.of(), List.of(), List.of(), List.of());
    }

    /** A new list with a value for each column. Those of a rank that has no reason are null. */
    public List<@Nullable Object> values(Decision decision, Unusual unusual) {
        List<Contribution> contributions = detail == Detail.CONTRIBUTIONS ? decision.contributions() : List.of();
        return values(
                decision.score(),
                unusual,
                decision.adverseReasons(),
                decision.favorableReasons(),
                contributions,
                decision.notice());
    }

    /** A new list of the values as tensors hold them. Those have no null, so a rank with no reason has empty text and 0. */
    public List<Json> tensorCells(Decision decision) {
        List<@Nullable Object> values = values(decision, decision.score().unusual());
        List<Json> cells = new ArrayList<>(values.size());
        for (int at = 0; at < values.size(); at++) {
            cells.add(tensorCell(values.get(at), list.get(at).type()));
        }
        return cells;
    }

    private static Json tensorCell(@Nullable Object value, DecisionField.Type type) {
        if (value == null) {
            return type == DecisionField.Type.TEXT ? Json.of("") : Json.of(0);
        } else if (value instanceof Long integer) {
            return Json.of(integer.longValue());
        } else if (value instanceof Double real) {
            return Json.of(real.doubleValue());
        } else if (value instanceof List<?> names) {
            return Json.of(names.stream().map(String::valueOf).collect(Collectors.joining(NAME_SEPARATOR)));
        }
        return Json.of(value.toString());
    }

    private List<@Nullable Object> values(
            Score score,
            Unusual unusual,
            List<Reason> adverse,
            List<Reason> favorable,
            List<Contribution> impacts,
            List<NoticeReason> notice) {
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
                        case POINTS -> score.points().orElseThrow();
                        case ADVERSE_CODE -> part(adverse, column.index, Reason::code);
                        case ADVERSE_IMPACT -> part(adverse, column.index, Reason::impactInt);
                        case FAVORABLE_CODE -> part(favorable, column.index, Reason::code);
                        case FAVORABLE_IMPACT -> part(favorable, column.index, Reason::impactInt);
                        case FEATURE_IMPACT -> impacts.get(column.index).impactInt();
                        case UNSEEN_COUNT -> (long) unusual.unseen().size();
                        case ARTIFACT_HASH -> artifactHash;
                        case MISSING, UNSEEN, OUT_OF_RANGE -> column.field.namesIn(unusual);
                        case ACTION -> score.action().orElseThrow().spelling();
                        case NOTICE_CODE -> part(notice, column.index, NoticeReason::code);
                        case NOTICE_MESSAGE -> part(notice, column.index, NoticeReason::message);
                        case NOTICE_IMPACT -> part(notice, column.index, NoticeReason::impactInt);
                    });
        }
        return values;
    }

    private static <R> @Nullable Object part(List<R> reasons, int rank, Function<R, Object> part) {
        return rank < reasons.size() ? part.apply(reasons.get(rank)) : null;
    }
}
