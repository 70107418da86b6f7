package dev.compileml4j.compiler.table;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProtectedNamesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SEX",
                "applicantGender",
                "race",
                "Ethnic group",
                "religion",
                "age",
                "borrower_age2",
                "DAYS_BIRTH",
                "MARRIAGE",
                "marital-status",
                "native.country",
                "national_origin",
                "is_disabled",
                "age_at_account_opening"
            })
    void pointsOutAProtectedClass(String column) {
        assertThat(ProtectedNames.warning(column)).isPresent();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mortgage",
                "average",
                "account_age",
                "AccountAgeMonths",
                "age_of_oldest_trade",
                "OWN_CAR_AGE",
                "grace_days",
                "essex_branch",
                "wage",
                "country",
                "loan_status"
            })
    void goesByWholeWords(String column) {
        assertThat(ProtectedNames.warning(column)).isEmpty();
    }
}
