package dev.compileml4j.data.jsonl;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.block.TableCode;
import dev.compileml4j.data.block.UnusableValue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a key that a line lacks as a missing value, and counts it, unless the line has it in another spelling. */
final class AbsentKeys {
    private static final int KEYS_SHOWN = 8;

    private final Header header;
    private final List<List<Integer>> spellings;
    private final long[] counts;
    private final long[] firstLines;

    AbsentKeys(Header header) {
        this.header = header;
        Map<String, List<Integer>> alike =
                IntStream.range(0, header.size()).boxed().collect(Collectors.groupingBy(this::bareName));
        spellings = IntStream.range(0, header.size())
                .mapToObj(column -> alike.getOrDefault(bareName(column), List.of()))
                .toList();
        counts = new long[header.size()];
        firstLines = new long[header.size()];
    }

    /** Equal for {@code loan_amount} and {@code loanAmount}, but not for {@code pay_1_2} and {@code pay_12}. */
    private String bareName(int column) {
        return Header.fold(header.name(column)).replaceAll("(?<!\\d)[-_ ]|[-_ ](?!\\d)", "");
    }

    /** Takes a line's values by column, with null for each absent key. */
    void settle(long line, @Nullable Object[] row) {
        for (int column = 0; column < row.length; column++) {
            if (row[column] == null) {
                row[column] = misspelt(column, row);
                if (row[column] == null && counts[column]++ == 0) {
                    firstLines[column] = line;
                }
            }
        }
    }

    private @Nullable UnusableValue misspelt(int column, @Nullable Object[] row) {
        for (int other : spellings.get(column)) {
            if (row[other] != null) {
                String cause = "stands for a key that this line spells " + Records.quote(header.name(other))
                        + ". Spell it in one way on every line";
                return new UnusableValue("(absent)", Sentence.of(cause));
            }
        }
        return null;
    }

    Optional<Problem> note() {
        List<String> absent = IntStream.range(0, counts.length)
                .filter(column -> counts[column] > 0)
                .mapToObj(column -> Records.quote(header.name(column))
                        + (counts[column] == 1 ? " on line " : " on " + counts[column] + " lines, from line ")
                        + firstLines[column])
                .toList();
        String shown = absent.stream().limit(KEYS_SHOWN).collect(Collectors.joining("; "))
                + (absent.size() > KEYS_SHOWN ? "; and " + (absent.size() - KEYS_SHOWN) + " more" : "");
        return absent.isEmpty()
                ? Optional.empty()
                : Optional.of(Problem.of(TableCode.KEYS_ABSENT, "read absent keys as missing values: " + shown)
                        .inFile(header.table()));
    }
}
