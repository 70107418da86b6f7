package dev.compileml4j.runtime.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class JsonReaderTest {
    static List<Arguments> refusals() {
        return List.of(
                arguments("it should start with {", "id,income\n1,2\n"),
                arguments("spare comma", "{\"a\": 1,}"),
                arguments("spare comma", "[1,]"),
                arguments("cannot hold comments", "{\"a\": 1 // one\n}"),
                arguments("50,000 bytes in a key", "{\"" + "k".repeat(50_001) + "\": 1}"),
                arguments("1,048,576 characters in a string", "[\"" + "x".repeat(1_200_000) + "\"]"),
                arguments("5,000 digits", "[" + "1".repeat(5_001) + "]"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("refusals")
    void saysWhatIsWrongInItsOwnWords(String cause, String text) {
        assertThatThrownBy(() -> JsonReader.read(text))
                .isInstanceOf(JsonException.class)
                .hasMessageContainingAll("line ", cause);
    }

    /** Python sorts the keys when it saves, which puts a large dictionary of names before the trees. */
    @Test
    void theMostTreesFitTheBudgetWhateverComesBeforeThem() {
        Json names = JsonReader.read(IntStream.range(0, 10_000)
                .mapToObj(i -> "\"feature " + i + "\": \"its name\"")
                .collect(Collectors.joining(",", "{", "}")));
        Json tree = JsonReader.read("""
                {"feature": [900, 901, -2, -2, 902, -2, -2], "threshold": [0.5, 1.5, -2.0, -2.0, 2.5, -2.0, -2.0],
                 "left": [1, 2, -1, -1, 5, -1, -1], "right": [4, 3, -1, -1, 6, -1, -1],
                 "value_micro": [900, 900, 900, 900, 900, 900, 900]}""");
        Json document =
                Json.object().with("features", names).with("trees", new Json.Array(Collections.nCopies(100_000, tree)));
        assertThatCode(() -> JsonBudget.check(document)).doesNotThrowAnyException();
    }

    @Test
    void thePiecesOfTheCanonicalFormJoinUp() {
        String text = "[" + "{\"\uffee\":1,\"\ud83d\ude00\":\"\ud83d\ude00\"},".repeat(20_000) + "0]";
        List<String> pieces = new ArrayList<>();
        JsonWriter.canonical(JsonReader.read(text), pieces::add);
        assertThat(pieces).hasSizeGreaterThan(2).noneMatch(piece -> Character.isLowSurrogate(piece.charAt(0)));
        assertThat(String.join("", pieces).equals(text)).isTrue();
    }
}
