package dev.compileml4j.compiler;

import static dev.compileml4j.compiler.SampleTable.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.Table;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Fault;
import dev.compileml4j.runtime.InputColumn;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.scoring.TableDecider;
import dev.compileml4j.testkit.Repository;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The input contract that a compilation writes. */
class CompiledContractTest {
    private static final List<String> JOBS = List.of("Bäcker", "clerk", "driver");
    private static final int ROWS = 1200;

    @TempDir
    Path folder;

    /** Jobs differ in risk, more so for a high rate. A gap in the job is far safer than any of them. */
    private static List<Map<String, Object>> book(IntFunction<String> job) {
        Random random = new Random(3);
        List<Map<String, Object>> book = new ArrayList<>();
        for (int row = 0; row < ROWS; row++) {
            Map<String, Object> record = new HashMap<>();
            int tenths = random.nextInt(300);
            boolean owner = random.nextBoolean();
            String label = job.apply(row);
            int rank = label == null ? -3 : JOBS.contains(label) ? JOBS.indexOf(label) : 4;
            record.put("job", label);
            record.put("rate", tenths / 10.0);
            record.put("owner", owner);
            record.put("branch", "main");
            record.put(
                    "y",
                    rank * (0.5 + tenths / 300.0) + tenths / 100.0 - (owner ? 1 : 0) + random.nextGaussian() > 2.5);
            book.add(record);
        }
        return book;
    }

    private static String usualJob(int row) {
        return row % 7 == 0 ? null : JOBS.get(row % 3);
    }

    private static Decider compile(List<Map<String, Object>> book, CompileOptions.Builder options) {
        return Decider.of(ArtifactCompiler.compile(TableSource.of(Table.ofRecords(book)), options.build())
                .artifact());
    }

    private static double meanScore(Decider decider, List<Map<String, Object>> book, IntFunction<Object> job) {
        return IntStream.range(0, book.size())
                .filter(row -> book.get(row).get("job") != null)
                .mapToLong(row -> {
                    Map<String, Object> record = new HashMap<>(book.get(row));
                    record.put("job", job.apply(row));
                    return decider.score(Row.of(record)).rawMicro();
                })
                .average()
                .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void withoutEvidenceAnUnseenLabelScoresAsTheKnownOnesDoOnAverage(int depth) {
        List<Map<String, Object>> book = book(CompiledContractTest::usualJob);
        Decider decider = compile(book, options().depth(depth));
        double unseen = meanScore(decider, book, row -> "pilot");
        assertThat(unseen).isCloseTo(meanScore(decider, book, CompiledContractTest::usualJob), within(10.0));
        assertThat(unseen).isGreaterThan(meanScore(decider, book, row -> null) + 50_000);
    }

    @Test
    void manyRareLabelsTeachWhatAnUnseenOneIsWorth() {
        List<Map<String, Object>> book = book(row -> row % 5 == 0 ? "trade " + row : JOBS.get(row % 3));
        Decider decider = compile(book, options().depth(1));
        assertThat(meanScore(decider, book, row -> "pilot"))
                .isEqualTo(meanScore(decider, book, row -> "trade 5"))
                .isGreaterThan(meanScore(decider, book, row -> "driver"))
                .isGreaterThan(meanScore(decider, book, row -> null));
    }

    @Test
    void aLabelThatOccursOnceIsNeitherStoredNorPrinted() {
        TableSource table = TableSource.of(Repository.fixture("faults/training/rare-labels.csv"));
        Compilation compiled =
                ArtifactCompiler.compile(table, options().outcomeColumn("bad").build());
        TableDecider.Result scored =
                TableDecider.of(Decider.of(compiled.artifact())).decide(table);
        assertThat(compiled.artifact().toJson() + compiled.summary() + compiled.warnings() + scored)
                .doesNotContain("Sole trader");
    }

    @Test
    void theRejectPolicyRefusesAnUnseenLabelOnlyWhereNoneWasPooled() {
        Row pilot = Row.of(Map.of("job", "pilot", "rate", 5, "owner", true));
        assertThat(compile(book(row -> JOBS.get(row % 3)), options().depth(1).rejectMissing(true))
                        .faults(pilot))
                .extracting(Fault::code)
                .containsExactly(Fault.Code.UNKNOWN_LABEL);
        assertThat(compile(
                                book(row -> row == 0 ? "vet" : JOBS.get(row % 3)),
                                options().depth(1).rejectMissing(true))
                        .faults(pilot))
                .isEmpty();
    }

    @Test
    void oneSetOfRecordsGetsOneSetOfDecisionsHoweverItIsHeld() {
        List<Map<String, Object>> book = book(CompiledContractTest::usualJob);
        Decider decider = compile(book, options());
        Artifact artifact = decider.artifact();
        assertThat(artifact.featureNames()).containsExactly("job_code", "job_missing", "owner_code", "rate");
        assertThat(artifact.inputs())
                .extracting(InputColumn::type)
                .containsExactly(InputColumn.Type.CATEGORY, InputColumn.Type.BOOLEAN, InputColumn.Type.NUMBER);
        List<String> expected = book.stream()
                .map(record -> decider.decide(Row.of(record)).toJson())
                .toList();

        Random random = new Random(4);
        List<Map<String, Object>> respelt =
                book.stream().map(record -> respelt(record, random)).toList();
        assertThat(respelt)
                .map(record -> decider.decide(Row.of(record)).toJson())
                .isEqualTo(expected);
        SampleTable file = new SampleTable(folder, ROWS, 1);
        artifact.inputNames()
                .forEach(name -> file.set(name, row -> respelt.get(row).get(name)));
        for (TableSource table : List.of(TableSource.of(Table.ofRecords(respelt)), file.saved(text -> text))) {
            assertThat(TableDecider.of(decider).decide(table).decisions())
                    .map(Decision::toJson)
                    .isEqualTo(expected);
        }
    }

    private static Map<String, Object> respelt(Map<String, Object> record, Random random) {
        String job = (String) record.get("job");
        double rate = (Double) record.get("rate");
        List<Object> jobs = job == null
                ? List.of("", "NA", "\\N", "null")
                : List.of(
                        job.toUpperCase(Locale.ROOT),
                        Normalizer.normalize(job, Normalizer.Form.NFD),
                        " " + job + "\u00a0");
        List<Object> rates = List.of((float) rate, BigDecimal.valueOf(rate).setScale(4), rate + "e0");
        List<Object> owners =
                (Boolean) record.get("owner") ? List.of("t", "Yes", 1, 1.0, 'Y') : List.of("F", "no", 0L, "0.0", false);
        return Map.of("job", any(jobs, random), "rate", any(rates, random), "owner", any(owners, random));
    }

    private static Object any(List<Object> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
