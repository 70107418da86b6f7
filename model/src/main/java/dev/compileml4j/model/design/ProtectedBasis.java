package dev.compileml4j.model.design;

import java.util.regex.Pattern;

/** A class that lending law protects, with the words of a column's name that suggest it. */
public enum ProtectedBasis {
    SEX("sex", "sex|gender|male|female|pregnant|pregnancy|maternity|sexual orientation|transgender"),
    RACE("race or ethnicity", "race|racial|ethnic|ethnicity|hispanic|latino|skin colou?r|caste"),
    RELIGION("religion", "religion|religious|creed"),
    AGE(
            "age",
            "age|aged|agegroup|ageband|dob|yob|birthdate|birthday|birthyear|(date|year) of birth|(days|birth) (birth|date|year)"),
    FAMILY_STATUS(
            "marital or family status",
            "marital|maritalstatus|married|marriage|divorced|widowed|(personal|family|familial|civil) status"),
    NATIONAL_ORIGIN(
            "national origin",
            "nationality|national origin|citizen|citizenship|immigrant|immigration|foreign worker|(native|birth) (country|language)|(country|place) of (birth|origin)|birthplace"),
    DISABILITY("disability", "disability|disabilities|disabled|handicap|handicapped"),
    PUBLIC_ASSISTANCE("income from public assistance", "public assistance|welfare");

    /** The age of a thing, such as an account, is nobody's age. */
    private static final String THING =
            "(accounts?|acct|loans?|credit|files?|trades?|tradelines?|lines?|cards?|debts?|mortgage|bureau"
                    + "|vehicles?|veh|cars?|auto|property|house|home|housing|building|asset|collateral|business|company|firm|policy|claim"
                    + "|invoice|email|phone|device|domain|address|job|employment|relationship|delinquency|inquiry)";

    private static final Pattern AGE_OF_A_THING = Pattern.compile("\\b" + THING
            + " ((avg|average|mean|min|max) )?age\\b|\\bage (of )?(the )?((oldest|newest|youngest|last) )?" + THING
            + "\\b");

    private static final String PERSON = "(applicant|app|borrower|customer|cust|client|person|member)";

    private static final Pattern AGE_IN_YEARS = Pattern.compile(
            "(" + PERSON + " )?age( (of )?" + PERSON + ")?( (in )?(years|yrs))?( at (application|origination))?");

    private final String description;
    private final Pattern words;

    ProtectedBasis(String description, String words) {
        this.description = description;
        this.words = Pattern.compile("\\b(" + words + ")\\b");
    }

    public String description() {
        return description;
    }

    /** Goes by whole words, and cannot see a proxy. */
    public boolean isSuggestedBy(String column) {
        return words.matcher(AGE_OF_A_THING.matcher(spaced(column)).replaceAll(""))
                .find();
    }

    /** Whether the name can only mean the applicant's age in years, unlike {@code age_band} or {@code spouse_age}. */
    public static boolean isPlainlyAge(String column) {
        return AGE_IN_YEARS.matcher(spaced(column)).matches();
    }

    private static String spaced(String column) {
        return String.join(" ", NameWords.of(column));
    }
}
