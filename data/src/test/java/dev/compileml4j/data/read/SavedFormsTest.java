package dev.compileml4j.data.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.TableSource.EmptyRows;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file as people save it reads like the clean file. */
class SavedFormsTest {
    private Tables tables;

    @BeforeEach
    void folder(@TempDir Path folder) {
        tables = new Tables(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "job,rate,n\ncook,1.5,1\nvet,,2\nDJ,-2000,3\n",
                "\ufeffjob,rate,n\r\ncook,1.5,1\r\nvet,NA,2\r\nDJ,-2e3,3",
                "\ufeff\"job\",\"rate\",\"n\"\r\"cook\",\"1.5\",1\r\"vet\",\"\",2\rDJ,-2E+03,3\r",
                "job;rate;n\ncook;1,5;1\nvet;#N/A;2\nDJ;-2000,0;3\n",
                "job;rate;n\ncook;1.5;1\nvet;.;2\nDJ;-2000;3\n",
                "job;rate;n\ncook;1,5;1\nvet;n/a;2\nDJ;-2.000,00;3\n",
                "job;rate;n, total\ncook;1,5;1\nvet;NULL;2,5\nDJ;\u22122\u202f000,00;3\n",
                "job\trate\tn\ncook\t1.5\t1\nvet\t\t2\nDJ\t-2000\t3\n",
                "job|rate|n\ncook|1.5|1\nvet|nan|2\nDJ|-2000|3\n",
                "job , Rate , n\n cook , \" 1.5 \" , 1\n \"vet\",   , \"2,x\"\nDJ\u00a0,\"-2,000.00\",3\n",
                "\n\njob,rate,n\n\ncook,1.5,1\n,,\n  \nvet,null,2\nDJ,-2000,3\n,,\n\n\u001a",
                "Loans\n\njob,rate,n\ncook,1.5,1\nvet,,2\nDJ,-2000,3\n",
                "Loans, by job, March, 2024\njob,rate,n\ncook,1.5,1\nvet,,2\nDJ,-2000,3\n",
                "Loans, March\nBy job, all\njob;rate;n\ncook;1,5;1\nvet;;2,5\nDJ;-2000,0;3\n",
                "Loans;;\nExported;2024;\n;;\njob;rate;n\ncook;1,5;1\nvet;;2\nDJ;-2000;3\n",
                "```csv\njob,rate\ncook,1.5\nvet,\nDJ,-2000\n```\n",
                "sep=;\njob;rate;n\ncook;1,5;1\nvet;;2\nDJ;-2000;3\n",
                "\"sep=^\"\r\njob^rate\ncook^1.5\nvet^\nDJ^-2000\n",
                ",job,rate\n0,cook,1.5\n1,vet,\n2,DJ,-2000\n",
                "job,rate,,\ncook,1.5,,\nvet,,,\nDJ,-2000,,\n",
                "job,rate\ncook,1.5,\nvet,,\nDJ,-2000,\n",
                "job,rate,\ncook,1.5\nvet,\nDJ,-2000\n",
                "job,rate,\ncook,1.5,a\nvet,,b\nDJ,-2000,c\n",
                "job,rate,2023,2024\ncook,1.5,1,2\nvet,,NA,NA\nDJ,-2000,3,4\n",
                "job,rate,tags\ncook,1.5,a|b;c\nvet,,d|e;f\nDJ,-2000,g|h;i\n",
                "job\trate\ncook\t1.5\nvet\t\\N\nDJ\t-2000\n",
                "\"\",\"job\",\"rate\"\n\"1\",\"cook\",1.5\n\"2\",\"vet\",NA\n\"3\",\"DJ\",-2000\n",
                "\"job\"\t\"rate\"\n\"7\"\t\"cook\"\t1.5\n\"b\"\t\"vet\"\tNA\n\"3\"\t\"DJ\"\t-2000\n",
                "\"job\" \"rate\"\n\"1\" \"cook\" 1.5\n\"2\" \"vet\" NA\n\"3\" \"DJ\" -2000\n",
                "job;rate\n1;cook;1,5\n2;vet;NA\n3;DJ;-2000\n",
                "job,rate\n---,----\ncook,1.5\nvet,NULL\nDJ,-2000\n\n(3 rows affected)\n",
                " job  | rate\n------+------\n cook |  1.5\n vet  |\n DJ   | -2000\n(3 rows)\n\n",
                "+-----+----+\n| job | rate |\n+-----+----+\n| cook | 1.5 |\n| vet | NULL |\n| DJ | -2000 |\n+-----+----+\n3 rows in set (0.00 sec)\n",
                "| job | rate |\n|:---|---:|\n| cook | 1.5 |\n| vet | |\n| DJ | -2000 |\n",
                "\nN   JOB   RATE\n--- ----- -----\n  1 cook    1.5 \n  2 vet      NA\n  3 DJ    -2000\n\n  3 record(s) selected.\n",
                "job,rate\n---,---\ncook,1.5\nvet,\n\njob,rate\n---,---\nDJ,-2000\n\n3 rows selected.\n",
                "\ufeffjob,rate\ncook,1.5\n\ufeffjob,rate\nvet,\nDJ,-2000\n",
                ",,\n,job,rate\n,cook,1.5\n,vet,\n,DJ,-2000\n"
            })
    void readsLikeTheCleanFile(String text) {
        TableSource source = tables.of(text);
        assertThat(Tables.texts(source, "job")).containsExactly("cook", "vet", "DJ");
        assertThat(Tables.numbers(source, "rate")).containsExactly(1.5, Double.NaN, -2000.0);
    }

    @Test
    void neverTakesDataForTheHeader() {
        assertThat(Tables.texts(tables.of("a,,c\nx,y,z\nu,v,w\n"), "a")).containsExactly("x", "u");
        assertThat(Tables.texts(tables.of("a,,c\nx,y,NA\nu,v,1\n"), "a")).containsExactly("x", "u");
        assertThat(Tables.texts(tables.of("a,b\r\r\nx,y\r\r\nu,1\r\r\n"), "a")).containsExactly("x", "u");
        assertThat(Tables.texts(tables.of("a,b,c,d,e\n1,,,,\n2,,,,\n"), "a")).containsExactly("1", "2");
    }

    @Test
    void linesAreThoseOfTheFileAndIndexesCountRecords() {
        TableSource source = tables.of("Title\n\na,b\n1,\"x\r\ny\"\n\n2,z\n");
        assertThat(Tables.each(source, Records::line)).containsExactly(4L, 7L);
        assertThat(Tables.each(source, Records::index)).containsExactly(0L, 1L);
        assertThat(Tables.texts(source, "b")).containsExactly("x\r\ny", "z");
    }

    @Test
    void saysWhatItPassedOver() {
        try (TableReader table = TableReader.open(tables.of("Title\na,b\n1,2\n,\n3,4\nTotal,6\n,\n"))) {
            assertThat(table.notes()).hasSize(3);
            assertThat(table.notes().get(0).message()).contains("line 2 as the header");
            assertThat(table.notes().get(1).message()).contains("skipped 2 rows", "line 4", "withEmptyRows(KEEP)");
            assertThat(table.notes().get(2).message()).contains("left out 1 line", "line 6 \"Total 6\"");
        }
    }

    @Test
    void rowsOfOnlyDelimitersCanBeRecords() {
        TableSource source = tables.of("a,b\n1,2\n,\n\n3,4\n").withEmptyRows(EmptyRows.KEEP);
        assertThat(Tables.numbers(source, "a")).containsExactly(1.0, Double.NaN, 3.0);
    }

    @Test
    void anEmptyLineInOneColumnIsAmbiguous() {
        TableSource source = tables.of("a\n1\n\n3\n");
        assertThatThrownBy(() -> Tables.numbers(source, "a"))
                .isInstanceOf(TableException.class)
                .hasMessageContainingAll("line 3", "withEmptyRows");
        assertThat(Tables.numbers(source.withEmptyRows(EmptyRows.KEEP), "a")).containsExactly(1.0, Double.NaN, 3.0);
        assertThat(Tables.numbers(source.withEmptyRows(EmptyRows.SKIP), "a")).containsExactly(1.0, 3.0);
        assertThat(Tables.numbers(tables.of("a\n1\n\"\"\n3\n\n\n"), "a")).containsExactly(1.0, Double.NaN, 3.0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16", "UTF-16LE"})
    void anotherEncodingMustBeNamed(String name) {
        Charset charset = Charset.forName(name);
        TableSource source = tables.of("a,b\n1,x\n2,caf\u00e9\n".getBytes(charset));
        assertThatThrownBy(() -> Tables.texts(source, "b"))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("withEncoding");
        assertThat(Tables.texts(source.withEncoding(charset), "b")).containsExactly("x", "caf\u00e9");
    }

    @Test
    void anExactNameWinsAndALooseOneMustBeUnique() {
        try (TableReader table = TableReader.open(tables.of(",Age,AGE,Debt_Ratio,Unnamed: 0\n"))) {
            Header header = table.header();
            assertThat(header.find("AGE")).hasValue(2);
            assertThat(header.find(" debt_ratio ")).hasValue(3);
            assertThat(header.find("income")).isEmpty();
            assertThat(List.of(header.isNamed(0), header.isNamed(1), header.isNamed(4)))
                    .containsExactly(false, true, false);
            assertThatThrownBy(() -> header.find("age"))
                    .isInstanceOf(TableException.class)
                    .hasMessageContaining("\"Age\" or \"AGE\"");
            assertThatThrownBy(() -> header.require("debt raito", Setting.KEEP))
                    .isInstanceOf(TableException.class)
                    .hasMessageContainingAll("keep()", "Did you mean \"Debt_Ratio\"?");
            assertThat(table.next()).isNull();
        }
    }

    @ParameterizedTest
    @ValueSource(chars = {',', ';', '\t', '|'})
    void quotedTextSurvivesEveryBlockBoundary(char delimiter) {
        Random random = new Random(delimiter);
        String alphabet = "ab\",;|\t\n\r \u00e9";
        List<String> expected = new ArrayList<>();
        StringBuilder text = new StringBuilder("id" + delimiter + "note\n");
        for (int row = 0; row < 15_000; row++) {
            StringBuilder note = new StringBuilder("<");
            random.ints(random.nextInt(20), 0, alphabet.length()).forEach(at -> note.append(alphabet.charAt(at)));
            expected.add(note + ">");
            text.append(row).append(delimiter).append('"');
            text.append(expected.get(row).replace("\"", "\"\"")).append("\"\n");
        }
        assertThat(Tables.texts(tables.of(text.toString()), "note")).isEqualTo(expected);
    }
}
