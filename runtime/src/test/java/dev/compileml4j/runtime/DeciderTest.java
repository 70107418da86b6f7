package dev.compileml4j.runtime;

import static dev.compileml4j.runtime.Documents.setting;
import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.testkit.EdgeRows;
import java.lang.management.ManagementFactory;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class DeciderTest {
    /** x0 is a text category; x1 is a number with a special value, flagged in x2, and a missing flag in x3. */
    private static final String ENCODINGS = """
            [{"compileml4j_encoding": 1, "column": "%s", "feature": "x0", "type": "text_category",
              "categories": ["Own", "Rent", "Élan"]},
             {"compileml4j_encoding": 1, "column": "x1", "feature": "x1", "type": "number", "missing_flag": "x3",
              "special_values": [{"value": -9, "flag": "x2"}, {"value": -8}]},
             {"name": "someone else's note"}]""";

    private final Decider plain = Decider.of(Documents.edited(document -> {}));
    private final Decider encoded = encoded("x0", "baseline");

    private static Decider encoded(String categoryColumn, String policy) {
        return Decider.of(Documents.edited(setting("features", "meta", ENCODINGS.replace("%s", categoryColumn))
                .andThen(setting("features", "missing_policy", '"' + policy + '"'))));
    }

    private static Row row(String category, Number amount) {
        return Row.builder().category("x0", category).number("x1", amount).build();
    }

    private static void assertSame(Decider decider, Row row, double... features) {
        assertThat(decider.decide(row)).isEqualTo(decider.decide(features));
        assertThat(decider.score(row)).isEqualTo(decider.score(features));
    }

    private static void assertRefused(ThrowingCallable call, String... words) {
        assertThatThrownBy(call).isInstanceOf(RowException.class).hasMessageContainingAll(words);
    }

    @Test
    void aRowByNameIsTheRowByPosition() {
        Row row = Row.builder()
                .number("x3", 1)
                .number("x1", -0.5)
                .missing("x2")
                .number("x0", 2L)
                .category("note", "ignored")
                .build();
        assertSame(plain, row, 2, -0.5, NaN, 1);
    }

    @Test
    void encodingsGiveTheFeatures() {
        assertThat(encoded.artifact().inputNames()).containsExactly("x0", "x1");
        assertSame(encoded, row("Rent", 0.7), 1, 0.7, 0, 0);
        assertSame(encoded, row("  rENT ", -9), 1, 0, 1, 0);
        assertSame(encoded, row("Élan", -8), 2, 0, 0, 0);
        assertSame(encoded, row(null, null), NaN, NaN, 0, 1);
    }

    @Test
    void aKeyWithAFlagsNameChangesNothing() {
        Row row = Row.builder()
                .category("x0", "Own")
                .missing("x1")
                .number("x2", 0)
                .number("x3", 0)
                .build();
        assertSame(encoded, row, 0, NaN, 0, 1);
    }

    @Test
    void aCategoryWrittenAsANumberMatchesByValue() {
        Decider decider = Decider.of(Documents.edited(setting("features", "meta", """
                [{"compileml4j_encoding": 1, "column": "grade", "feature": "x0", "type": "numeric_category",
                  "categories": [30, 0, 10]}]""")));
        Row.Builder rest = Row.builder().number("x1", 1).number("x2", 1).number("x3", 1);
        assertRefused(() -> decider.score(rest.number("x0", 2).build()), "no \"grade\"");
        assertSame(decider, rest.number("grade", -0.0).build(), 1, 1, 1, 1);
        assertThat(decider.score(rest.number("grade", 2).build()).unseenCategories())
                .containsExactly("grade");
    }

    @Test
    void anUnseenCategoryIsMissingAndReported() {
        Decision decision = encoded.decide(row("Elan", 1));
        assertThat(decision.contributions())
                .isEqualTo(encoded.decide(row(null, 1)).contributions());
        assertThat(decision.score().unseenCategories()).containsExactly("x0");
        assertThat(decision.toJson()).contains("\"unseen_categories\":[\"x0\"]");
    }

    @Test
    void aBadRowNamesItsPlace() {
        assertRefused(() -> plain.decide(new double[3]), "3 values", "4 features");
        assertRefused(
                () -> encoded.score(
                        Row.builder().category("x0", "Own").number("X1", 1).build()),
                "no \"x1\"");
        assertRefused(
                () -> encoded.score(Row.builder()
                        .category("x0", "Own")
                        .category("x1", "12%")
                        .build()),
                "\"x1\": \"12%\" must be a number");
        assertRefused(
                () -> encoded("housing", "baseline")
                        .score(Row.builder()
                                .number("housing", 1)
                                .number("x1", 1)
                                .build()),
                "\"housing\"",
                "matches no label");
    }

    @Test
    void theRejectPolicyRefusesGapsButNotSpecialValues() {
        Decider strict = encoded("x0", "reject");
        assertSame(strict, row("Own", -9), 0, 0, 1, 0);
        assertRefused(() -> strict.score(row("Own", null)), "\"x1\" is missing");
        assertRefused(() -> strict.decide(row("Squat", 1)), "\"x0\"", "unseen category");
        Batch batch = strict.newBatch(2);
        assertRefused(
                () -> batch.score(new double[][] {{0, 0, 0}, {0, 0, 0}, {0, 0, NaN}, {0, 0, 0}}, 1, 2),
                "row 2",
                "\"x2\"");
        assertThat(batch.size()).isZero();
    }

    @Test
    void aRequiredInputRefusesItsOwnGapsAndNoOthers() {
        Decider decider = Decider.of(Documents.edited(setting("features", "meta", """
                [{"compileml4j_encoding": 2, "column": "home", "feature": "x0", "type": "text_category",
                  "categories": ["own", null], "unseen": "other", "required": true},
                 {"compileml4j_encoding": 2, "column": "x1", "feature": "x1", "type": "number",
                  "special_values": [{"value": -9}], "required": true},
                 {"compileml4j_encoding": 2, "column": "x2", "feature": "x2", "type": "number",
                  "special_values": [], "required": true}]""")));
        assertThat(decider.artifact().inputs()).map(InputColumn::required).containsExactly(true, true, true, false);
        Row.Builder sound = Row.builder()
                .category("home", "boat")
                .number("x1", -9)
                .number("x2", 1)
                .missing("x3");
        assertThat(decider.encode(sound.build())).isEqualTo(new double[] {1, 0, 1, NaN});
        Row gaps = Row.builder()
                .category("home", "n/a")
                .missing("x1")
                .missing("x2")
                .missing("x3")
                .build();
        assertThat(decider.faults(gaps))
                .map(fault -> fault.field() + " " + fault.code())
                .containsExactly("home VALUE_REQUIRED", "x1 VALUE_REQUIRED", "x2 VALUE_REQUIRED");
        assertRefused(() -> decider.score(new double[] {0, 0, NaN, 0}), "\"x2\" is missing");
        double[][] columns = {{0, 0}, {0, 0}, {0, NaN}, {NaN, 0}};
        assertRefused(() -> decider.newBatch(2).score(columns, 0, 2), "row 1: \"x2\" is missing");

        // A plain number has no entry of its own unless it is required.
        Artifact rewritten = Artifacts.seal(Artifacts.content(decider.artifact()));
        assertThat(rewritten.inputs()).map(InputColumn::required).containsExactly(true, true, true, false);
    }

    @Test
    void aRequiredInputCannotHaveAMissingFlag() {
        assertThatThrownBy(() -> Documents.edited(setting("features", "meta", """
                        [{"compileml4j_encoding": 2, "column": "x0", "feature": "x0", "type": "number",
                          "special_values": [], "missing_flag": "x1", "required": true}]""")))
                .isInstanceOf(ArtifactException.class)
                .hasMessageContainingAll("missing_flag", "required input");
    }

    @Test
    void topKCanBeChanged() {
        double[] row = {2, -2, 2, -2};
        Decision all = plain.withTopK(Integer.MAX_VALUE).decide(row);
        assertThat(all.adverseReasons().size() + all.favorableReasons().size()).isGreaterThan(2);
        Decision one = plain.withTopK(1).decide(row);
        assertThat(one.adverseReasons())
                .isEqualTo(all.adverseReasons().stream().limit(1).toList());
        assertThat(one.favorableReasons())
                .isEqualTo(all.favorableReasons().stream().limit(1).toList());
        assertThatIllegalArgumentException().isThrownBy(() -> plain.withTopK(-1));
    }

    @Test
    void aBatchGivesNoStaleResult() {
        Batch batch = plain.newBatch(4);
        double[][] columns = new double[4][4];
        batch.decide(columns, 0, 4);
        batch.score(columns, 0, 2);
        assertThatIllegalStateException().isThrownBy(() -> batch.impactInt(0, 0));
        assertThatThrownBy(() -> batch.pdPpm(2)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatIllegalArgumentException().isThrownBy(() -> batch.score(new double[4][5], 0, 5));
    }

    @Test
    void aBatchAllocatesNothingPerRow() {
        int rows = 10_000;
        double[][] columns = EngineTest.columns(EdgeRows.of(plain.artifact().toJson(), rows, 1));
        Consumer<Batch> work = batch -> {
            batch.score(columns, 0, rows);
            batch.decide(columns, 0, rows);
        };
        Batch batch = plain.newBatch(rows);
        work.accept(batch);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        work.accept(batch);
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(rows);
    }
}
