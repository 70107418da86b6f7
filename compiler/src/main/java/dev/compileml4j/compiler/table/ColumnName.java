package dev.compileml4j.compiler.table;

import dev.compileml4j.model.design.NameWords;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What a column's name suggests. A name never decides alone: the values must fit as well. */
final class ColumnName {
    private static final Set<String> QUANTITY =
            words("amount amt balance bal income salary wage price value limit revenue"
                    + " sales turnover assets debt exposure principal payment paid cost fee total sum count days months years age"
                    + " score rate ratio duration seconds population betrag einkommen");

    private static final Set<String> DATE = words("date dt datum fecha timestamp datetime dob");
    private static final Set<String> DATE_IF_LAST = words("ts time day period vintage");
    private static final Pattern ENDS_IN_DATE = Pattern.compile(".*(?<!up|man|candi|vali|consoli|liqui)date");

    private static final Set<String> IDENTIFIER = words("id key ssn iban uuid guid pk");

    /** These end the name of an identifier, as in loan_no, or of a count, as in employees_num. */
    private static final Set<String> NUMBER = words("no nr num nbr number nummer #");

    private static final Pattern THING_AND_NUMBER = Pattern.compile(
            "(row|record|line|serial|seq|loan|cust|customer|client|member|user|account|acct|app|application|case|contract|policy"
                    + "|invoice|order|ref|reference|phone|card|konto|kunden)?(id|key|no|nr|num|nbr|number|nummer|#)|index");

    private static final Set<String> NUMBERED_THING = words(
            "account acct customer client member application contract case ref reference phone mobile card konto");

    private final List<String> words;

    ColumnName(String name) {
        words = NameWords.of(name);
    }

    private static Set<String> words(String list) {
        return Set.of(list.split(" "));
    }

    private String last() {
        return words.isEmpty() ? "" : words.get(words.size() - 1);
    }

    /** Such as {@code annual_income}, but not {@code payment_id} or {@code value_date}. */
    boolean suggestsQuantity() {
        return words.stream().anyMatch(QUANTITY::contains) && !suggestsIdentifier() && !endsInDate();
    }

    boolean suggestsDate() {
        return endsInDate()
                || ((words.stream().anyMatch(DATE::contains) || DATE_IF_LAST.contains(last()))
                        && !suggestsQuantity()
                        && !words.contains("to"));
    }

    private boolean endsInDate() {
        boolean dateWord = last().equals("dt") || ENDS_IN_DATE.matcher(last()).matches();
        boolean participle = words.size() > 1 && (last().equals("at") || last().equals("on"));
        return (dateWord || participle) && !words.contains("to"); // paid_to_date is an amount
    }

    boolean suggestsIdentifier() {
        String lastTwo = String.join("", words.subList(Math.max(0, words.size() - 2), words.size()));
        return IDENTIFIER.contains(last())
                || THING_AND_NUMBER.matcher(lastTwo).matches()
                || (words.contains("id") && words.stream().noneMatch(QUANTITY::contains));
    }

    /** Such as {@code account}, which may hold its number or its balance. */
    boolean suggestsNumberedThing() {
        return NUMBERED_THING.contains(last()) || NUMBER.contains(last());
    }
}
