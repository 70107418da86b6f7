package dev.compileml4j.xlsx;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.poi.ss.usermodel.DateUtil;

/** What a cell's number format says that its number is. Decimal places, groups and currencies say nothing of that. */
sealed interface NumberDisplay {
    NumberDisplay PLAIN = new Plain();

    /** The number itself. */
    record Plain() implements NumberDisplay {}

    /** A number shown on another scale: 0.135 as 13.5%, or 45000 as 45k. */
    record Scaled(int powerOfTen, String unit) implements NumberDisplay {}

    /** A code that is padded with zeros, by a mask such as {@code 00000-0000}. */
    record Padded(String mask) implements NumberDisplay {}

    /** A count of days that stands for a day, a time of day, or both. */
    record Moment(boolean showsDate, boolean showsTime) implements NumberDisplay {}

    /** A count of days that is shown as hours, which may be more than 24. */
    record Elapsed() implements NumberDisplay {}

    /** Text in quotes, an escaped character, a space as wide as one, a filler, and a colour, condition or locale. */
    Pattern DECORATION = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^\\]]*]");

    Pattern ELAPSED = Pattern.compile("(?i)\\[(h+|m+|s+)]");

    /** Each comma behind the last digit divides by a thousand. */
    Pattern THOUSANDS = Pattern.compile("[0#?]\\.?(,{1,4})(?![0#?,])");

    /** Goes by the format's first section, which is that of positive numbers. */
    static NumberDisplay of(int id, String code) {
        // These formats have no code in the file: each East Asian Excel knows them as its own dates and times.
        if ((id >= 27 && id <= 36) || (id >= 50 && id <= 58)) {
            if (code.isEmpty() || code.startsWith("reserved-")) {
                return new Moment(id != 32 && id != 33, id == 32 || id == 33);
            }
        }
        if (ELAPSED.matcher(code).find()) {
            return new Elapsed();
        }
        String bare = DECORATION.matcher(code).replaceAll("").split(";", -1)[0].toLowerCase(Locale.ROOT);
        if (DateUtil.isADateFormat(-1, bare.replaceAll("[()']", ""))) {
            boolean showsTime = bare.contains("h") || bare.contains("s");
            return new Moment(!showsTime || bare.contains("d") || bare.contains("y"), showsTime);
        }
        if (bare.contains("%")) {
            return new Scaled(2, "%");
        }
        Matcher thousands = THOUSANDS.matcher(bare);
        if (thousands.find()) {
            return scaledDown(thousands.group(1).length());
        }
        String mask = code.split(";", -1)[0].replaceAll("\\[[^\\]]*]|[\\\\\"]", "");
        return mask.matches("0[0 -]*0") ? new Padded(mask) : PLAIN;
    }

    private static NumberDisplay scaledDown(int commas) {
        String unit = switch (commas) {
            case 1 -> "k";
            case 2 -> "M";
            case 3 -> "bn";
            default -> " trillion";
        };
        return new Scaled(-3 * commas, unit);
    }
}
