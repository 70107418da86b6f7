package dev.compileml4j.data;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a delimited text table is, and whatever must be said about it because the file itself does not tell.
 *
 * <p>Most files need only {@link #of(Path)}: the delimiter, the decimal mark, a title above the header and gzip
 * compression are recognised. A file that is ambiguous is refused with a {@link TableException} that names the setting
 * which settles it. Instances are immutable.
 */
public final class TableSource {
    /** The mark between a number's whole part and its fraction. */
    public enum DecimalMark {
        /** {@code 1234.5}, or {@code 1,234.5}. */
        POINT,
        /** {@code 1234,5}, or {@code 1.234,5}. */
        COMMA
    }

    /** What a row with nothing in any cell means. */
    public enum EmptyRows {
        /** It is spacing, and no record. */
        SKIP,
        /** It is a record in which every value is missing. */
        KEEP
    }

    private final Path path;
    private final String name;
    private final Charset encoding;
    private final @Nullable Character delimiter;
    private final @Nullable DecimalMark decimalMark;
    private final @Nullable EmptyRows emptyRows;

    private TableSource(
            Path path,
            String name,
            Charset encoding,
            @Nullable Character delimiter,
            @Nullable DecimalMark decimalMark,
            @Nullable EmptyRows emptyRows) {
        this.path = Objects.requireNonNull(path, "path");
        this.name = Objects.requireNonNull(name, "name");
        this.encoding = Objects.requireNonNull(encoding, "encoding");
        this.delimiter = delimiter;
        this.decimalMark = decimalMark;
        this.emptyRows = emptyRows;
    }

    /** A UTF-8 file, plain or gzipped. The path {@code -} is standard input, which can be read only once. */
    public static TableSource of(Path path) {
        String name = path.toString().equals("-") ? "standard input" : path.toString();
        return new TableSource(path, name, StandardCharsets.UTF_8, null, null, null);
    }

    /** The same table under another name in messages, for a file that is only a temporary copy. */
    public TableSource withName(String name) {
        return new TableSource(path, name, encoding, delimiter, decimalMark, emptyRows);
    }

    /** The same table in another character encoding. The encoding is never guessed. */
    public TableSource withEncoding(Charset encoding) {
        return new TableSource(path, name, encoding, delimiter, decimalMark, emptyRows);
    }

    /**
     * The same table with a stated delimiter. Otherwise comma, semicolon, tab and bar are recognised.
     *
     * @throws IllegalArgumentException for a quote or a line break
     */
    public TableSource withDelimiter(char delimiter) {
        if (delimiter == '"' || delimiter == '\n' || delimiter == '\r') {
            throw new IllegalArgumentException("a quote or a line break cannot be the delimiter");
        }
        return new TableSource(path, name, encoding, delimiter, decimalMark, emptyRows);
    }

    /** The same table with a stated decimal mark. The other mark may then separate thousands. */
    public TableSource withDecimalMark(DecimalMark decimalMark) {
        return new TableSource(path, name, encoding, delimiter, decimalMark, emptyRows);
    }

    /**
     * The same table with a stated meaning for empty rows. Otherwise they are skipped, except that an empty line
     * between the values of a one-column table is refused.
     */
    public TableSource withEmptyRows(EmptyRows emptyRows) {
        return new TableSource(path, name, encoding, delimiter, decimalMark, emptyRows);
    }

    /** The file, or {@code -} for standard input. */
    public Path path() {
        return path;
    }

    /** Whether the table arrives on standard input. */
    public boolean isStandardInput() {
        return path.toString().equals("-");
    }

    /** The character encoding: UTF-8 unless stated. */
    public Charset encoding() {
        return encoding;
    }

    /** The delimiter, if one was stated. */
    public Optional<Character> delimiter() {
        return Optional.ofNullable(delimiter);
    }

    /** The decimal mark, if one was stated. */
    public Optional<DecimalMark> decimalMark() {
        return Optional.ofNullable(decimalMark);
    }

    /** The meaning of empty rows, if one was stated. */
    public Optional<EmptyRows> emptyRows() {
        return Optional.ofNullable(emptyRows);
    }

    /** The name that messages use. By default it is the path as given, or "standard input". */
    @Override
    public String toString() {
        return name;
    }
}
