package dev.compileml4j.data.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.TableCode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Generated files, each with one change that is known either to be harmless or to deserve one refusal. */
class DamagedTableIT {
    private static final int FILES_PER_CHANGE = 60;
    private static final int NAME = 1;
    private static final int AMOUNT = 2;

    /** Loans with an id, a name, an amount and a term, in a random dialect. A change is made to one row of them. */
    private static final class LoanFile {
        final Random random;
        final String delimiter;
        final String lineEnd;
        final String mark;
        final List<List<String>> lines = new ArrayList<>();
        final List<Double> amounts = new ArrayList<>();
        final int headerIndex;

        /** The row to change. Records stand above and below it, so it is neither a title nor a footer. */
        final int target;

        LoanFile(int seed) {
            random = new Random(seed * 0x9E3779B97F4A7C15L);
            delimiter = oneOf(",", ";", "\t", "|");
            lineEnd = oneOf("\n", "\r\n", "\r");
            mark = delimiter.equals(",") ? "." : oneOf(".", ",");
            if (random.nextBoolean()) {
                lines.add(List.of("Loans of March"));
            }
            headerIndex = lines.size();
            lines.add(new ArrayList<>(List.of("id", "name", "amount", "term")));
            int rows = 8 + random.nextInt(80);
            for (int row = 0; row < rows; row++) {
                int cents = 100 + random.nextInt(99_900);
                amounts.add(cents / 100.0);
                String amount = cents / 100 + mark + cents / 10 % 10 + cents % 10;
                lines.add(new ArrayList<>(
                        List.of("L" + row, oneOf("Acme", "Mill", "Bakery"), amount, oneOf("12", "36"))));
            }
            target = headerIndex + 2 + random.nextInt(rows - 2);
        }

        String oneOf(String... choices) {
            return choices[random.nextInt(choices.length)];
        }

        List<String> row() {
            return lines.get(target);
        }

        void surround(int column, String before, String after) {
            row().set(column, before + row().get(column) + after);
        }

        void setAmount(String cell, double value) {
            row().set(AMOUNT, cell);
            amounts.set(target - headerIndex - 1, value);
        }

        void cutShortInRow() {
            lines.subList(target + 1, lines.size()).clear();
            row().remove(AMOUNT + 1);
        }

        String text() {
            return lines.stream().map(cells -> String.join(delimiter, cells)).collect(Collectors.joining(lineEnd));
        }
    }

    @SuppressWarnings("ImmutableEnumChecker") // The changes hold no state.
    enum Harmless {
        NOTHING(file -> {}),
        PADDED_AMOUNT(file -> file.surround(AMOUNT, file.oneOf(" ", "  "), file.oneOf("", " "))),
        QUOTED_AMOUNT(file -> file.surround(AMOUNT, "\"", "\"")),
        MISSING_AMOUNT(file -> file.setAmount(file.oneOf("", "NA", "n/a", "NULL", "#N/A", "."), Double.NaN)),
        EXPONENT(file -> file.setAmount(file.oneOf("-2e3", "-2E+03"), -2000)),
        DELIMITER_IN_QUOTES(file -> file.surround(NAME, "\"", file.delimiter + " Sons\"")),
        LINE_BREAK_IN_QUOTES(file -> file.surround(NAME, "\"", file.lineEnd + "and Sons\"")),
        DOUBLED_QUOTES(file -> file.surround(NAME, "\"\"\"", "\"\" Ltd\"")),
        QUOTE_INSIDE_A_CELL(file -> file.surround(NAME, "", " 5\" pipes")),
        EMPTY_LINE(file -> file.lines.add(file.target, List.of(""))),
        EMPTY_ROW(file -> file.lines.add(file.target, List.of("", "", "", ""))),
        REPEATED_HEADER(file -> file.lines.add(file.target, file.lines.get(file.headerIndex))),
        ROW_COUNT_BELOW(file -> file.lines.add(List.of("(" + file.amounts.size() + " rows)")));

        private final Consumer<LoanFile> change;

        Harmless(Consumer<LoanFile> change) {
            this.change = change;
        }
    }

    @SuppressWarnings("ImmutableEnumChecker") // The changes hold no state.
    enum Damage {
        LOST_CELL(TableCode.RAGGED_ROW, file -> file.row().remove(file.random.nextInt(4))),
        EXTRA_CELL(TableCode.RAGGED_ROW, file -> file.row().add(file.random.nextInt(5), "7")),
        DELIMITER_WITHOUT_QUOTES(TableCode.RAGGED_ROW, file -> file.surround(NAME, "", file.delimiter + " Sons")),
        LINE_BREAK_WITHOUT_QUOTES(TableCode.RAGGED_ROW, file -> file.surround(NAME, "", file.lineEnd + "Sons")),
        JOINED_LINES(TableCode.RAGGED_ROW, file -> file.row().addAll(file.lines.remove(file.target + 1))),
        CUT_SHORT(TableCode.RAGGED_ROW, LoanFile::cutShortInRow),
        UNCLOSED_QUOTE(TableCode.BROKEN_QUOTES, file -> file.surround(file.random.nextInt(4), "\"", "")),
        TEXT_AFTER_QUOTES(TableCode.BROKEN_QUOTES, file -> file.surround(NAME, "\"", "\"s")),
        SWALLOWED_RECORD(TableCode.BROKEN_QUOTES, file -> {
            file.surround(NAME, "\"", "");
            file.lines.get(file.target + 1).set(NAME, "pipes 5\"");
        }),
        STRAY_CHARACTER(
                TableCode.NOT_A_NUMBER, file -> file.surround(AMOUNT, "", file.oneOf("d", "e", "-", "\0", ".."))),
        OVERFLOW(TableCode.NOT_A_NUMBER, file -> file.surround(AMOUNT, "", "e999"));

        private final TableCode code;
        private final Consumer<LoanFile> change;

        Damage(TableCode code, Consumer<LoanFile> change) {
            this.code = code;
            this.change = change;
        }
    }

    private Tables tables;

    @BeforeEach
    void folder(@TempDir Path folder) {
        tables = new Tables(folder);
    }

    @ParameterizedTest
    @EnumSource
    void aHarmlessChangeLeavesEveryAmount(Harmless harmless) {
        for (int seed = 0; seed < FILES_PER_CHANGE; seed++) {
            LoanFile file = new LoanFile(seed);
            harmless.change.accept(file);
            assertThat(Tables.numbers(tables.of(file.text()), "amount"))
                    .as("seed %d", seed)
                    .isEqualTo(file.amounts);
        }
    }

    @ParameterizedTest
    @EnumSource
    void damageIsRefusedOnItsLine(Damage damage) {
        for (int seed = 0; seed < FILES_PER_CHANGE; seed++) {
            LoanFile file = new LoanFile(seed);
            damage.change.accept(file);
            Problem problem = refusal(file);
            assertThat(problem.code()).as("seed %d: %s", seed, problem).isEqualTo(damage.code.name());
            assertThat(problem.line()).as("seed %d: %s", seed, problem).hasValue(file.target + 1);
        }
    }

    @Test
    void aByteThatIsNotUtf8IsRefusedOnItsLineOrAbove() {
        for (int seed = 0; seed < FILES_PER_CHANGE; seed++) {
            LoanFile file = new LoanFile(seed);
            file.surround(NAME, "", "\u00ff");
            Problem problem = refusal(file);
            assertThat(problem.code()).isEqualTo(TableCode.WRONG_ENCODING.name());
            assertThat(problem.line().orElseThrow()).isLessThanOrEqualTo(file.target + 1);
        }
    }

    /** A damaged row can make decimal commas fit better than the true delimiter, so with those it is stated. */
    private Problem refusal(LoanFile file) {
        TableSource plain = tables.of(file.text().getBytes(ISO_8859_1));
        TableSource source = file.mark.equals(",") ? plain.withDelimiter(file.delimiter.charAt(0)) : plain;
        return assertThatExceptionOfType(TableException.class)
                .as(file.text())
                .isThrownBy(() -> Tables.numbers(source, "amount"))
                .actual()
                .problems()
                .get(0);
    }

    /** Nobody can say what such a file means, so this asks only that a failure be a refusal with a code and the file. */
    @Test
    void randomBytesNeverCrashTheReader() {
        byte[] clean = "Title\nid;a;b\n1;\"x;y\";1,5\n2;NA;-2e3\n;;\n3;z;1.000,5\n".getBytes(ISO_8859_1);
        byte[] noise = "\",;|\t\r\n .-e0a\0\u00ff".getBytes(ISO_8859_1);
        List<String> codes = Arrays.stream(TableCode.values()).map(Enum::name).toList();
        Random random = new Random(11);
        for (int attempt = 0; attempt < 1_500; attempt++) {
            byte[] bytes = Arrays.copyOf(clean, 1 + random.nextInt(clean.length));
            for (int at : random.ints(random.nextInt(6), 0, bytes.length).toArray()) {
                bytes[at] = noise[random.nextInt(noise.length)];
            }
            try {
                Tables.each(
                        tables.of(bytes),
                        (block, row) -> block.kind(row, block.header().size() - 1));
            } catch (TableException e) {
                assertThat(e.problems().get(0).code()).isIn(codes).isNotEqualTo(TableCode.UNREADABLE_FILE.name());
                assertThat(e).hasMessageContaining("loans.csv");
            }
        }
    }
}
