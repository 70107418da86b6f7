package dev.compileml4j.data;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A refusal or a warning as data: a code for programs, the place, and a sentence for people. Immutable. */
@SuppressWarnings("exports") // Callers need not have the nullness annotations.
public final class Problem implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final long NO_ROW = -1;

    private final String code;
    private final @Nullable String file;
    private final long line;
    private final long row;
    private final @Nullable String column;
    private final Sentence sentence;

    private Problem(
            String code, @Nullable String file, long line, long row, @Nullable String column, Sentence sentence) {
        this.code = code;
        this.file = file;
        this.line = line;
        this.row = row;
        this.column = column;
        this.sentence = sentence;
    }

    /** Each module lists its codes in an enum of its own. */
    public static Problem of(Enum<?> code, Sentence sentence) {
        return new Problem(code.name(), null, 0, NO_ROW, null, sentence);
    }

    /** For a sentence that names no option. */
    public static Problem of(Enum<?> code, String sentence) {
        return of(code, Sentence.of(sentence));
    }

    /** The same problem in a file, or in a table by another name. The message then starts with it. */
    public Problem inFile(String name) {
        return new Problem(code, name, line, row, column, sentence);
    }

    /** The same problem on a line of its file, from 1. Line 0 is none. */
    public Problem atLine(long number) {
        return new Problem(code, file, number, row, column, sentence);
    }

    /** The same problem in a row of a table that has no lines, from 0. */
    public Problem atRow(long index) {
        return new Problem(code, file, line, index, column, sentence);
    }

    /** The same problem with a column. The message does not change, so the sentence should name it too. */
    public Problem inColumn(String name) {
        return new Problem(code, file, line, row, name, sentence);
    }

    /** The same problem with more said, such as a further remedy. */
    public Problem then(Sentence more) {
        return new Problem(code, file, line, row, column, sentence.then(more));
    }

    /** The same problem in other words. */
    public Problem withSentence(Sentence other) {
        return new Problem(code, file, line, row, column, other);
    }

    /** A stable name for the cause, such as {@code NO_SUCH_COLUMN}. */
    public String code() {
        return code;
    }

    /** The file or table, if it is about one. */
    public Optional<String> file() {
        return Optional.ofNullable(file);
    }

    /** The line of that file, if it is about one. */
    public OptionalLong line() {
        return line > 0 ? OptionalLong.of(line) : OptionalLong.empty();
    }

    /** The row of a table in memory, from 0, if it is about one. */
    public OptionalLong row() {
        return row == NO_ROW ? OptionalLong.empty() : OptionalLong.of(row);
    }

    /** The column, if it is about one. */
    public Optional<String> column() {
        return Optional.ofNullable(column);
    }

    /** The options that caused it or would settle it. */
    public List<Setting> settings() {
        return sentence.settings();
    }

    /** The cause and the remedy, without the file and the line. Its wording may change. */
    public Sentence sentence() {
        return sentence;
    }

    /** The place and the sentence, with options as the Java libraries name them. */
    public String message() {
        return message(Sentence.Mention::inJava);
    }

    /** The place and the sentence, with each option spelt by {@code naming}. */
    public String message(Function<Sentence.Mention, String> naming) {
        String within = (line > 0 ? ", line " + line : "") + (row == NO_ROW ? "" : ", row " + row);
        String place = file == null ? "" : file + within + ": ";
        return place + sentence.text(naming);
    }

    /** The messages of several problems, a line each. */
    public static String messages(List<Problem> problems) {
        return problems.stream().map(Problem::message).collect(Collectors.joining("\n"));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Problem that
                && code.equals(that.code)
                && Objects.equals(file, that.file)
                && line == that.line
                && row == that.row
                && Objects.equals(column, that.column)
                && sentence.equals(that.sentence);
    }

    @Override
    public int hashCode() {
        return Objects.hash(code, file, line, row, column, sentence);
    }

    @Override
    public String toString() {
        return message();
    }
}
