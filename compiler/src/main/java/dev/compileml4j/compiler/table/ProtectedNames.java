package dev.compileml4j.compiler.table;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Points out inputs whose names suggest a class that lending law protects. It goes by whole words, and cannot see a proxy. */
public final class ProtectedNames {
    private record Basis(String name, Pattern words) {
        Basis(String name, String words) {
            this(name, Pattern.compile("\\b(" + words + ")\\b"));
        }
    }

    /** The age of a thing, such as an account, is nobody's age. */
    private static final String THING =
            "(accounts?|acct|loans?|credit|files?|trades?|tradelines?|lines?|cards?|debts?|mortgage|bureau"
                    + "|vehicles?|veh|cars?|auto|property|house|home|housing|building|asset|collateral|business|company|firm|policy|claim"
                    + "|invoice|email|phone|device|domain|address|job|employment|relationship|delinquency|inquiry)";

    private static final Pattern AGE_OF_A_THING = Pattern.compile("\\b" + THING
            + " ((avg|average|mean|min|max) )?age\\b|\\bage (of )?(the )?((oldest|newest|youngest|last) )?" + THING
            + "\\b");

    private static final List<Basis> BASES = List.of(
            new Basis("sex", "sex|gender|male|female|pregnant|pregnancy|maternity|sexual orientation|transgender"),
            new Basis("race or ethnicity", "race|racial|ethnic|ethnicity|hispanic|latino|skin colou?r|caste"),
            new Basis("religion", "religion|religious|creed"),
            new Basis(
                    "age",
                    "age|aged|agegroup|ageband|dob|yob|birthdate|birthday|birthyear|(date|year) of birth|(days|birth) (birth|date|year)"),
            new Basis(
                    "marital or family status",
                    "marital|maritalstatus|married|marriage|divorced|widowed|(personal|family|familial|civil) status"),
            new Basis(
                    "national origin",
                    "nationality|national origin|citizen|citizenship|immigrant|immigration|foreign worker|(native|birth) (country|language)|(country|place) of (birth|origin)|birthplace"),
            new Basis("disability", "disability|disabilities|disabled|handicap|handicapped"),
            new Basis("income from public assistance", "public assistance|welfare"));

    private ProtectedNames() {}

    public static Optional<Problem> warning(String column) {
        String words = AGE_OF_A_THING.matcher(new ColumnName(column).words()).replaceAll("");
        return BASES.stream()
                .filter(basis -> basis.words.matcher(words).find())
                .findFirst()
                .map(basis -> CompileCode.PROTECTED_NAME
                        .of(Sentence.of("Column " + Records.quote(column)
                                        + " is an input, and its name suggests a protected class: " + basis.name
                                        + ". Keep it out with ")
                                .then(Setting.PROHIBITED)
                                .then(", or name it in ")
                                .then(Setting.INCLUDE)
                                .then(" if you may use it."))
                        .inColumn(column));
    }
}
