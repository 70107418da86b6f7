package dev.compileml4j.scoring.output;

import dev.compileml4j.runtime.Unusual;
import dev.compileml4j.runtime.spec.Points;
import dev.compileml4j.runtime.spec.PolicyRules;
import dev.compileml4j.runtime.spec.UnusualFields;
import java.util.List;

/**
 * What a column of decisions can hold, in the order of the columns. One that is not repeated has the name of its field
 * in the JSON payload.
 */
public enum DecisionField {
    BAND("band", Type.TEXT),
    BAND_IDX("band_idx", Type.INTEGER),
    LATENT_INT("latent_int", Type.INTEGER),
    LATENT_MICRO("latent_micro", Type.INTEGER),
    PD("pd", Type.PROBABILITY),
    PD_PPM("pd_ppm", Type.INTEGER),
    RAW_MICRO("raw_micro", Type.INTEGER),
    POINTS(Points.FIELD, Type.INTEGER),
    ADVERSE_CODE("reason_neg_%s_code", Type.TEXT),
    ADVERSE_IMPACT("reason_neg_%s_impact", Type.INTEGER),
    FAVORABLE_CODE("reason_pos_%s_code", Type.TEXT),
    FAVORABLE_IMPACT("reason_pos_%s_impact", Type.INTEGER),
    FEATURE_IMPACT("impact_%s", Type.INTEGER),
    /** The length of {@link #UNSEEN}, which the payload leaves to its reader. */
    UNSEEN_COUNT("unseen_category_count", Type.INTEGER),
    ARTIFACT_HASH("artifact_hash", Type.TEXT),
    MISSING(UnusualFields.MISSING, Type.NAMES),
    UNSEEN(UnusualFields.UNSEEN, Type.NAMES),
    OUT_OF_RANGE(UnusualFields.OUT_OF_RANGE, Type.NAMES),
    ACTION(PolicyRules.ACTION_FIELD, Type.TEXT),
    NOTICE_CODE("notice_%s_code", Type.TEXT),
    NOTICE_MESSAGE("notice_%s_message", Type.TEXT),
    NOTICE_IMPACT("notice_%s_impact", Type.INTEGER);

    /** The kind of a column's values, which in Java are a String, a Long, a Double and a list of strings. */
    public enum Type {
        TEXT,
        INTEGER,
        PROBABILITY,
        /** The names of some of the artifact's inputs. */
        NAMES
    }

    private final String pattern;
    private final Type type;

    DecisionField(String pattern, Type type) {
        this.pattern = pattern;
        this.type = type;
    }

    /** The column's name. For a field that is repeated, {@code %s} stands for the rank or the feature. */
    public String columnName() {
        return pattern;
    }

    public Type type() {
        return type;
    }

    /** The value of a field of {@link Type#NAMES}. */
    public List<String> namesIn(Unusual unusual) {
        return switch (this) {
            case MISSING -> unusual.missing();
            case UNSEEN -> unusual.unseen();
            case OUT_OF_RANGE -> unusual.outOfRange();
            default -> throw new IllegalStateException(this + " is no list of names");
        };
    }

    /** Whether this is a reason's code or impact, and so is repeated for each rank. */
    public boolean isOfAReason() {
        return this == ADVERSE_CODE || this == ADVERSE_IMPACT || this == FAVORABLE_CODE || this == FAVORABLE_IMPACT;
    }

    /** Whether this is the action or a part of the notice. Those follow every other column, so that a policy moves none. */
    public boolean isOfThePolicy() {
        return this == ACTION || this == NOTICE_CODE || this == NOTICE_MESSAGE || this == NOTICE_IMPACT;
    }
}
