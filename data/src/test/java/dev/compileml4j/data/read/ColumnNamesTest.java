package dev.compileml4j.data.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A record is never taken for the header, nor the header for a record. */
class ColumnNamesTest {
    private static final List<String> NAMES = List.of("a", "b", "c");

    private Tables tables;

    @BeforeEach
    void folder(@TempDir Path folder) {
        tables = new Tables(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "36|P|36\n74|P|11\n63|Q|47\n",
                "39, State-gov, 77516\n50, Private, 83311\n38, Private, 21564\n",
                "A11 6 1169\nA12 48 5951\nA14 12 2096\n",
                "   1   6   4\n   2  48   2\n  14  12   4  \n",
                "b,?,0.5\na,58.67,4.46\na,24.5,0.5\n",
                "p,x,s\ne,x,s\np,b,y\n",
                "x;1,5;2\ny;2,5;7\nz;0,5;1\n",
                "sep=;\nx;1,5;2\ny;2,5;7\nz;0,5;1\n",
                "|1x3 Cross validator\n25, Private, 2268\n38, Private, 898\n28, Local-gov, 3369\n",
                "1,2,3\n4,5,6\n7,8,9\n(3 rows)\n"
            })
    void aTableWithNoHeaderIsToldSoAndCanBeGivenNames(String text) {
        TableSource source = tables.of(text);
        assertThatThrownBy(() -> TableReader.open(source))
                .isInstanceOf(TableException.class)
                .hasMessageContainingAll("has no header", "its 3 columns", "withColumnNames");
        assertThat(Tables.texts(source.withColumnNames(NAMES), "c")).hasSize(3).doesNotContain("");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "job,2023,2024\ncook,1,9000\nvet,5000,2\n",
                "0,1,2\n1,0,1\n0,3,5\n",
                "job,12,24\ncook,0.1,0.2\nvet,0.3,0.4\n",
                "job,30 days,60 days\ncook,10,70\nvet,40,20\n",
                "own,rent,job\nown,,cook\n,rent,vet\n"
            })
    void namesThatLookLikeValuesAreStillAHeader(String text) {
        assertThat(Tables.each(tables.of(text), Records::line)).containsExactly(2L, 3L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x,y,z\n1,2,3\n",
                "Loans,,\nx,y,z\n1,p,q\n2,p,q\n",
                "c,B,a\np,q,r\n",
                "0,1,2\n1,0,1\n0,3,5\n",
                "job,2023,2024\ncook,1,9000\n"
            })
    void namesForATableWithAHeaderAreRefused(String text) {
        assertThatThrownBy(() -> TableReader.open(tables.of(text).withColumnNames(NAMES)))
                .isInstanceOf(TableException.class)
                .hasMessageContainingAll("withColumnNames", "this line looks like one");
    }

    @Test
    void aHeaderAboveLabelsAloneIsNoticedToo() {
        TableSource source = tables.of("x,y,z\n" + "p,q,r\ns,t,u\n".repeat(10)).withColumnNames(NAMES);
        assertThatThrownBy(() -> TableReader.open(source))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("this line looks like one");
    }

    @Test
    void aFirstRowThatCouldBeEitherIsReadWithAWarning() {
        assertThat(Tables.notes(tables.of("x,y,z\np,q,r\n").withColumnNames(NAMES)))
                .singleElement()
                .asString()
                .contains("could be a header");
        assertThat(Tables.notes(tables.of("x,y,1\np,q,2\n").withColumnNames(NAMES)))
                .isEmpty();
    }

    @Test
    void aHeaderOfTheSameNamesIsPassedOver() {
        assertThat(Tables.numbers(tables.of("A,b,c\n1,2,3\n").withColumnNames(NAMES), "a"))
                .containsExactly(1.0);
    }

    @Test
    void aSparseOrShortFirstRowIsNoTitle() {
        assertThat(Tables.texts(tables.of("x,,\ny,2,3\nz,4,5\n").withColumnNames(NAMES), "a"))
                .containsExactly("x", "y", "z");
        assertThatThrownBy(() -> Tables.texts(tables.of("1\n1,2,3\n4,5,6\n").withColumnNames(NAMES), "a"))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("line 1: ragged row");
    }

    @Test
    void everyColumnNeedsOneName() {
        assertThatThrownBy(() -> TableReader.open(tables.of("1,2\n3,4\n").withColumnNames(NAMES)))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("gives 3 names, but the rows have 2 cells");
        assertThatThrownBy(
                        () -> TableReader.open(tables.of("1,2,3,4\n5,6,7,8\n").withColumnNames(NAMES)))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("gives 3 names, but the rows have 4 cells");
        assertThat(Tables.numbers(tables.of("1,2,3,\n4,5,6,\n").withColumnNames(NAMES), "c"))
                .containsExactly(3.0, 6.0);
    }

    @Test
    void spacesAreNoDelimiterInOneColumnOfText() {
        assertThat(Tables.texts(tables.of("name of employer\nMill and Sons\nBar 21 Ltd\n"), "name of employer"))
                .containsExactly("Mill and Sons", "Bar 21 Ltd");
    }

    @Test
    void aStatedSpaceKeepsEmptyCellsAndQuotedSpaces() {
        assertThat(Tables.texts(tables.of("a b c\n1  3\n4 5 6\n").withDelimiter(' '), "b"))
                .containsExactly("", "5");
        assertThat(Tables.texts(tables.of("a   b\n1\t\"x  \"\" y\"\n 22  5\"\n").withDelimiter(' '), "b"))
                .containsExactly("x  \" y", "5\"");
    }
}
