package dev.compileml4j.compiler;

import static dev.compileml4j.compiler.SampleTable.content;
import static dev.compileml4j.compiler.SampleTable.metadata;
import static dev.compileml4j.compiler.SampleTable.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.runtime.spec.ReasonEntry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReasonDictionaryTest {
    @TempDir
    Path folder;

    @Test
    void coverageIsRecordedAndTheRestListed() {
        Compilation compiled = compile(new SampleTable(folder, 400, 1), "\ufeff{'A': {'code': 'A1'}, 'kinds': {}}");
        assertThat(content(compiled).reasons()).containsOnlyKeys("a");
        assertThat(metadata(compiled).get("reason_coverage").number()).isEqualTo(1.0 / 3);
        assertThat(String.join("\n", compiled.warnings()))
                .contains("Reason coverage is 33%", ": b, kind.", "did you mean \"kind\"?");
    }

    @Test
    void flagsDeriveTheirEntriesAndInheritSuppression() {
        SampleTable table = new SampleTable(folder, 1500, 1);
        table.set("a", row -> table.isBad(row) && row % 3 == 0 ? "" : table.a[row])
                .set("b", row -> table.isBad(row) && row % 3 == 1 ? -9 : table.b[row]);
        Map<String, ReasonEntry> derived = content(
                        compile(table, "{'a': {'code': 'A', 'suppress': true}, 'b': {'code': 'B'}}"))
                .reasons();
        assertThat(derived.values()).extracting(ReasonEntry::code).contains("A_MISSING", "B_SPECIAL_MINUS_9");
        assertThat(derived.get("a_missing").suppress()).isTrue();

        Map<String, ReasonEntry> own = content(
                        compile(table, "{'a': {'suppress': true}, 'a_missing': {'code': 'GAP'}}"))
                .reasons();
        assertThat(own.get("a_missing")).isEqualTo(new ReasonEntry("GAP", null, null, true));
    }

    @Test
    void aColumnsNameReachesItsCodeFeature() {
        SampleTable table = new SampleTable(folder, 400, 1).set("kind", row -> row % 3);
        Compilation compiled = table.compile(options()
                .categorical(List.of("kind"))
                .reasons(table.write("reasons.json", "{\"kind\": {\"code\": \"K\"}}")));
        assertThat(content(compiled).reasons()).containsOnlyKeys("kind_code");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'a': {'negatve': 'x'}}      | a.negatve: is not one of code, negative, positive, suppress, low, high, both, missing, special, groups, other (did you mean "negative"?)
            {'a': {'suppress': 'yes'}}   | a.suppress: expected true or false
            {'a': 'text'}                | a: expected an object
            {'a': {},}                   | line 1
            {'a': {}, 'A': {}}           | a second entry
            {'kinds': {'suppress': true}}| would suppress nothing
            []                           | expected an object
            """)
    void mistakesAreRefusedWithTheirPlace(String json, String message) {
        assertThatThrownBy(() -> compile(new SampleTable(folder, 200, 1), json))
                .isInstanceOf(CompileException.class)
                .hasMessageContainingAll("reasons.json", message);
    }

    @Test
    void paddingIsDroppedAndAnEmptyTextIsNone() {
        Compilation compiled =
                compile(new SampleTable(folder, 200, 1), "{'a': {'code': '', 'negative': ' High. ', 'positive': ' '}}");
        assertThat(content(compiled).reasons().get("a")).isEqualTo(new ReasonEntry(null, "High.", null, false));
    }

    @Test
    void spareEntriesAreCountedUpToTheLimit() {
        SampleTable table = new SampleTable(folder, 200, 1);
        assertThat(compile(table, spare(20_000)).warnings())
                .hasSizeLessThan(20)
                .anyMatch(warning -> warning.contains("20000 entries are not used"));
        assertThatThrownBy(() -> compile(table, spare(20_001))).hasMessageContaining("more than 20,000 entries");
    }

    private static String spare(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "'spare" + i + "': {}")
                .collect(Collectors.joining(",", "{", "}"));
    }

    private static Compilation compile(SampleTable table, String json) {
        return table.compile(
                options().specialValues(List.of(-9.0)).reasons(table.write("reasons.json", json.replace('\'', '"'))));
    }
}
