package dev.compileml4j.runtime.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Month;
import org.junit.jupiter.api.Test;

class JsonFieldTest {
    private static final Json DOCUMENT = JsonReader.read("{\"a\": [1, NaN, \"x\"], \"b\": null}");
    private final JsonField root = JsonField.root(DOCUMENT);

    @Test
    void aNullMemberIsFoundButIsNoOptionalValue() {
        assertThat(root.find("b")).isPresent();
        assertThat(root.get("b").optional()).isEmpty();
        assertThat(root.find("c")).isEmpty();
    }

    @Test
    void onlyAnyNumberTakesNaN() {
        assertThat(root.get("a").items().get(0).anyNumber()).isEqualTo(1);
        assertThat(root.get("a").items().get(1).anyNumber()).isNaN();
        assertThatThrownBy(root.get("a").items().get(1)::number)
                .hasMessage("a[1]: expected a finite number, but found NaN");
        assertThatThrownBy(root.get("a").items().get(2)::number)
                .hasMessage("a[2]: expected a finite number, but found \"x\"");
        assertThatThrownBy(root.get("c")::anyNumber).hasMessage("c: is missing; expected a number");
    }

    @Test
    void aReadersOwnRefusalReachesEveryFieldBelowItsRoot() {
        JsonField named = JsonField.root(
                DOCUMENT,
                "file",
                (field, found, expected) ->
                        new IllegalStateException(field.path() + "|" + (found != null) + "|" + expected));
        assertThatThrownBy(named.get("a").items().get(0)::text)
                .isInstanceOf(IllegalStateException.class)
                .hasMessage("file.a[0]|true|a string");
        assertThatThrownBy(named.get("c")::items).hasMessage("file.c|false|an array");
    }

    @Test
    void lazyItemsAreNotCopiedAndEqualOrdinaryOnes() {
        Json.LazyItems squares = new Json.LazyItems(3, i -> Json.of((long) i * i));
        Json.Array array = new Json.Array(squares);
        assertThat(array.items()).isSameAs(squares);
        assertThat(array).isEqualTo(JsonReader.read("[0, 1, 4]"));
        assertThat(JsonWriter.compact(array)).isEqualTo("[0,1,4]");
        assertThatThrownBy(() -> squares.get(3)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void aDefaultStandsOnlyForAnAbsentOrNullField() {
        assertThat(root.get("b").readOr("none", JsonField::text)).isEqualTo("none");
        assertThat(root.get("c").readOr("none", JsonField::text)).isEqualTo("none");
        assertThatThrownBy(() -> root.get("a").readOr("none", JsonField::text))
                .hasMessage("a: expected a string, but found an array");
        assertThat(root.get("b").constantOr(Month.MAY, Month::name)).isEqualTo(Month.MAY);
        assertThat(JsonField.root(Json.of("JUNE")).constantOr(Month.MAY, Month::name))
                .isEqualTo(Month.JUNE);
    }
}
