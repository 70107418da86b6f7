package dev.compileml4j.governance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fairness and monitoring under the {@link PlantedPolicy}, whose applicants are counted by hand. */
class PolicyEvidenceTest {
    private static final Artifact ARTIFACT = PlantedPolicy.artifact();

    @TempDir
    Path folder;

    private TableSource book(String groups) throws IOException {
        return PlantedBook.table(
                folder,
                PlantedPolicy.applicants().stream()
                        .filter(row -> groups.contains(row.group()))
                        .toList());
    }

    private static List<Long> counts(JsonNode rows, String... fields) {
        return Stream.of(fields)
                .map(field -> rows.at("/" + field + "/count").asLong(-1))
                .toList();
    }

    @Test
    void fairnessTakesThePolicyAndAReferralIsNoApproval() throws IOException {
        GroupComparison result =
                Fairness.builder("group").outcomeColumn("y").build().compare(ARTIFACT, book("ab"));

        assertThat(result.adverseImpactRatios().get("b").value()).isEqualTo(0.5);
        JsonNode json = TestJson.parse(result.toJson());
        assertThat(Stream.of("cutoff", "refer_from", "approved_when", "cutoff_source")
                        .map(field -> json.get(field).asText()))
                .containsExactly("350", "200", "latent_int < 200", "policy");
        assertThat(json.get("note").asText()).contains("A referred row is not approved");
        JsonNode second = json.at("/groups/1");
        assertThat(counts(second, "approved", "referred", "declined", "just_declined", "outcomes/goods_declined"))
                .containsExactly(10L, 25L, 45L, 5L, 40L);
        assertThat(second.get("notice_codes")
                        .valueStream()
                        .map(code -> code.get("code").asText() + counts(code, "given", "first")))
                .containsExactly("DEBT[60, 60]", "LATE[40, 10]", "HOME[35, 0]");
        assertThat(second.at("/notice_codes/0/given/total").asLong()).isEqualTo(70);
    }

    @Test
    void aStatedCutoffOverridesTheWholePolicy() throws IOException {
        Fairness stated = Fairness.builder("group").cutoff(300).build();
        TableSource book = book("ab");

        assertThat(stated.compare(ARTIFACT, book).approvalRates().get("b").value())
                .isEqualTo(0.25);
        assertThat(stated.compare(ARTIFACT, book)
                        .toJson()
                        .replace(ARTIFACT.hash(), PlantedBook.artifact().hash()))
                .isEqualTo(stated.compare(PlantedBook.artifact(), book).toJson());
    }

    @Test
    void groupsNeedACutoffOrAPolicy() throws IOException {
        TableSource book = book("ab");

        assertThatThrownBy(() -> Fairness.builder("group").build().compare(PlantedBook.artifact(), book))
                .isInstanceOf(SettingException.class)
                .hasMessageContainingAll("cutoff()", "policy");
        assertThatThrownBy(Report.builder(PlantedBook.artifact(), book).groups("group")::build)
                .isInstanceOf(SettingException.class);
    }

    @Test
    void monitoringGivesEachTablesActions() throws IOException {
        Drift drift = Monitor.builder().build().compare(ARTIFACT, book("a"), book("b"));

        JsonNode json = TestJson.parse(drift.toJson());
        assertThat(counts(json.get("reference"), "approved", "referred", "declined"))
                .containsExactly(20L, 30L, 30L);
        assertThat(counts(json.get("current"), "approved", "referred", "declined"))
                .containsExactly(10L, 25L, 45L);
        assertThat(drift.referenceApprovalRate().orElseThrow().value()).isEqualTo(0.25);
        assertThat(drift.currentApprovalRate().orElseThrow().value()).isEqualTo(0.125);
    }

    @Test
    void monitoringTakesACutoffAndHasNoRatesWithoutALine() throws IOException {
        assertThat(Monitor.builder()
                        .cutoff(500)
                        .build()
                        .compare(ARTIFACT, book("a"), book("b"))
                        .currentApprovalRate())
                .map(Estimate::value)
                .contains(0.625);
        assertThat(Monitor.builder()
                        .cutoff(700)
                        .build()
                        .compare(ARTIFACT, book("a"), book("b"))
                        .warnings())
                .singleElement()
                .asString()
                .startsWith("a cutoff of 700 approves every row");
        Drift plain = Monitor.builder().build().compare(PlantedBook.artifact(), book("a"), book("b"));
        assertThat(plain.currentApprovalRate()).isEmpty();
        assertThat(plain.toJson()).doesNotContain("approved", "cutoff");
    }
}
