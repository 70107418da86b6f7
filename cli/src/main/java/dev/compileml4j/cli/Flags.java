package dev.compileml4j.cli;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import java.util.Locale;

/** The libraries' options as the command line names them. */
final class Flags {
    private Flags() {}

    static String message(Problem problem) {
        return problem.message(Flags::spell);
    }

    static String spell(Sentence.Mention mention) {
        if (mention.setting() == Setting.LIMIT) {
            // Java has one method for all of validation's limits, where the command line has a flag for each.
            return "--" + mention.value().replace('_', '-');
        }
        if (mention.setting() == Setting.NO_MISSING_VALUE) {
            return of(Setting.MISSING_VALUE) + " none";
        }
        return of(mention.setting()) + (mention.value().isEmpty() ? "" : " " + mention.value());
    }

    static String of(Setting setting) {
        return switch (setting) {
            case TABLE, REPLAY -> "--data";
            case DECIMAL_MARK -> "--decimal";
            case COLUMN_NAMES -> "--names";
            case OUTCOME_COLUMN -> "--y-col";
            case WEIGHT_COLUMN -> "--weight-col";
            case EXPOSURE_COLUMN -> "--exposure-col";
            case TEACHER_COLUMN -> "--teacher-col";
            case ENTITY_COLUMN -> "--entity-col";
            case DATE_COLUMN -> "--date-col";
            case COUNT_COLUMN -> "--count-col";
            case REJECT_MISSING -> "--missing-policy reject";
            case MODEL_READING ->
                "--link, --missing-value, --bad-class, --one-hot, --category-labels, --category-codes or --pandas-categories";
            case NO_MISSING_VALUE -> "--missing-value";
            case BAND_METHOD -> "--bands";
            case BANDS -> "--n-bands";
            case ID_COLUMN -> "--id-col";
            case GROUP_COLUMN -> "--group-col";
            case AGE_COLUMN -> "--age-col";
            case CHAMPION_COLUMN -> "--champion-col";
            case SEGMENT_COLUMN -> "--segment-col";
            case PERIOD_COLUMN -> "--period-col";
            case JSON_LINES -> "score --format jsonl";
            case CHANGE_LIMIT -> "--limit";
            case NEAR_POINTS -> "--near";
            case COLUMN_MAP -> "--columns";
            default -> "--" + setting.name().toLowerCase(Locale.ROOT).replace('_', '-');
        };
    }
}
