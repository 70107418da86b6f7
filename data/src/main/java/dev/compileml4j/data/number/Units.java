package dev.compileml4j.data.number;

import dev.compileml4j.data.TableSource.DecimalMark;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The signs and words that are known to be units. The JDK's currencies would make a hash depend on the JDK. */
public final class Units {
    private static final Pattern SYMBOL = Pattern.compile("[A-Z]{0,3}\\p{Sc}");

    /** Currencies by the decimal mark that is usual where they are spent. Codes that are also words are left out. */
    private static final Set<String> POINT_CURRENCIES = words("USD GBP JPY CNY RMB CHF CAD AUD NZD HKD SGD INR KRW MXN"
            + " ZAR AED SAR QAR KWD BHD OMR JOD ILS EGP NGN KES GHS TZS UGX PKR BDT LKR THB MYR TWD RM Rs Rs. Fr. KSh Ksh"
            + " \u5186 \u5143 \uc6d0");

    private static final Set<String> COMMA_CURRENCIES =
            words("\u20ac EUR DM SEK NOK DKK ISK PLN CZK HUF RON BGN RSD RUB"
                    + " UAH KZT TRY TL BRL R$ ARS CLP COP IDR VND Rp Rp. kr kr. z\u0142 K\u010d Ft lei \u20bd \u20ba \u20ab \u20b4"
                    + " \u0440\u0443\u0431 \u0440\u0443\u0431.");

    /** Each group is one unit, in the singular. */
    private static final Map<String, String> SYNONYMS = synonyms(
            "% percent pct",
            "eur \u20ac euro",
            "gbp \u00a3",
            "year yr y",
            "month mo mth",
            "week wk",
            "day d",
            "hour hr h",
            "minute min",
            "second sec",
            "jahr jahre",
            "monat monate",
            "tag tage",
            "mile mi",
            "point pt");

    private static final Set<String> MEASURES =
            words("\u2030 bp k m mn bn thousand million dollar x kg g mg lb oz km cm mm"
                    + " ft ml l m2 m\u00b2 m3 m\u00b3 sqm sqft kw kwh hp cc mph kb mb gb tb ms \u00b0 \u00b0c \u00b0f");

    private static final Pattern RATE = Pattern.compile("(.*?) ?(?:/ ?\\p{L}+\\.?|\\bper \\p{L}+|p\\.a\\.|APR)");

    private Units() {}

    private static Set<String> words(String list) {
        return Set.of(list.split(" "));
    }

    private static Map<String, String> synonyms(String... groups) {
        Map<String, String> first = new HashMap<>();
        for (String group : groups) {
            words(group).forEach(word -> first.put(word, group.substring(0, group.indexOf(' '))));
        }
        return Map.copyOf(first);
    }

    /** Equal for two spellings of one unit, such as {@code Month} and {@code months}. */
    public static String key(String unit) {
        return Arrays.stream(unit.split(" ")).map(Units::keyOfWord).distinct().collect(Collectors.joining(" "));
    }

    private static String keyOfWord(String word) {
        String key = word.toLowerCase(Locale.ROOT);
        key = key.endsWith(".") ? key.substring(0, key.length() - 1) : key;
        key = key.length() > 2 && key.endsWith("s") ? key.substring(0, key.length() - 1) : key;
        return SYNONYMS.getOrDefault(key, key);
    }

    /** Whether it names a currency and nothing more. */
    public static boolean isMoney(String unit) {
        int space = unit.indexOf(' ');
        if (space >= 0) {
            return isMoney(unit.substring(0, space)) && isMoney(unit.substring(space + 1));
        }
        return POINT_CURRENCIES.contains(unit)
                || COMMA_CURRENCIES.contains(unit)
                || SYMBOL.matcher(unit).matches()
                || keyOfWord(unit).equals("eur");
    }

    /** Whether it is a unit wherever it stands. Another word is one only if a whole column agrees. */
    public static boolean isKnown(String unit) {
        if (isMoney(unit.split(" ", 2)[0]) || unit.equals("sq ft")) {
            return true;
        }
        // Seats, flats and grades end in a capital, and only those for thousands and millions are usual on numbers.
        if (unit.length() == 1 && Character.isUpperCase(unit.charAt(0))) {
            return unit.equals("K") || unit.equals("M");
        }
        String key = key(unit);
        if (SYNONYMS.containsKey(key) || MEASURES.contains(key)) {
            return true;
        }
        var rate = RATE.matcher(unit);
        return rate.matches() && !rate.group(1).isEmpty() && isKnown(rate.group(1));
    }

    /** The decimal mark of the places where a currency is spent. */
    public static DecimalMark usualMark(String currency) {
        return COMMA_CURRENCIES.contains(currency) || key(currency).equals("eur")
                ? DecimalMark.COMMA
                : DecimalMark.POINT;
    }
}
