package dev.compileml4j.data;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where a table is, in a file or in memory, with any settings that cannot be worked out from
 * its content.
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

    /** What a cell of nothing but a dash means among numbers. */
    public enum Dash {
        /** Zero, as in accounts. */
        ZERO,
        /** A missing value. */
        MISSING
    }

    // Only a "with" method writes to these, on the copy that it is about to return.
    private static final class Settings implements Cloneable {
        String name = "";
        Optional<String> sheet = Optional.empty();
        Charset encoding = StandardCharsets.UTF_8;
        Optional<Character> delimiter = Optional.empty();
        Optional<DecimalMark> decimalMark = Optional.empty();
        Optional<EmptyRows> emptyRows = Optional.empty();
        Optional<Dash> dash = Optional.empty();
        List<String> columnNames = List.of();
        boolean encodedFeatures;
        List<String> acceptedShift = List.of();
        Optional<Consumer<RejectedRow>> rejects = Optional.empty();

        Settings copy() {
            try {
                return (Settings) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    private final @Nullable Path path;
    private final @Nullable Table table;
    private final Settings settings;

    private TableSource(@Nullable Path path, @Nullable Table table, Settings settings) {
        this.path = path;
        this.table = table;
        this.settings = settings;
    }

    private TableSource with(Consumer<Settings> change) {
        Settings changed = settings.copy();
        change.accept(changed);
        return new TableSource(path, table, changed);
    }

    /**
     * A file of delimited text or JSON Lines, plain or gzipped. With {@code compileml4j-xlsx} or {@code
     * compileml4j-parquet} among the dependencies, it may also be a workbook or Parquet. The path {@code -} is standard
     * input, which can be read only once.
     */
    public static TableSource of(Path path) {
        String name = path.toString().equals("-") ? "standard input" : path.toString();
        return new TableSource(path, null, new Settings()).withName(name);
    }

    /**
     * A table in memory, which messages call "table". Every row of it is a record, so the settings for the encoding, the
     * delimiter, empty rows and column names do not apply.
     */
    public static TableSource of(Table table) {
        return new TableSource(null, Objects.requireNonNull(table, "table"), new Settings()).withName("table");
    }

    /** The same table under another name in messages, for a file that is only a temporary copy. */
    public TableSource withName(String name) {
        return with(copy -> copy.name = Objects.requireNonNull(name, "name"));
    }

    /** The table on one sheet of a workbook, which is needed if several sheets hold a table. Other files ignore it. */
    public TableSource withSheet(String sheet) {
        return with(copy -> copy.sheet = Optional.of(Objects.requireNonNull(sheet, "sheet")));
    }

    /** The same table in another character encoding. The encoding is never guessed. */
    public TableSource withEncoding(Charset encoding) {
        return with(copy -> copy.encoding = Objects.requireNonNull(encoding, "encoding"));
    }

    /**
     * The same table with a stated delimiter. Otherwise comma, semicolon, tab and bar are recognised.
     *
     * @throws SettingException for a quote or a line break
     */
    public TableSource withDelimiter(char delimiter) {
        if (delimiter == '"' || delimiter == '\n' || delimiter == '\r') {
            throw new SettingException(
                    Sentence.of(Setting.DELIMITER).then(": a quote or a line break cannot be the delimiter"));
        }
        return with(copy -> copy.delimiter = Optional.of(delimiter));
    }

    /** The same table with a stated decimal mark. The other mark may then separate thousands. */
    public TableSource withDecimalMark(DecimalMark decimalMark) {
        return with(copy -> copy.decimalMark = Optional.of(Objects.requireNonNull(decimalMark, "decimalMark")));
    }

    /**
     * The same table with a stated meaning for empty rows. Otherwise they are skipped, except that an empty line
     * between the values of a one-column table is refused.
     */
    public TableSource withEmptyRows(EmptyRows emptyRows) {
        return with(copy -> copy.emptyRows = Optional.of(Objects.requireNonNull(emptyRows, "emptyRows")));
    }

    /** The same table with a stated meaning for a dash among numbers. Otherwise it is zero only among money. */
    public TableSource withDash(Dash dash) {
        return with(copy -> copy.dash = Optional.of(Objects.requireNonNull(dash, "dash")));
    }

    /** The same table with names for its columns, for a file that has no header. */
    public TableSource withColumnNames(List<String> names) {
        return with(copy -> copy.columnNames = List.copyOf(names));
    }

    /** The same table, said to hold an artifact's numeric features and not the records that they are made from. */
    public TableSource withEncodedFeatures() {
        return with(copy -> copy.encodedFeatures = true);
    }

    /** The same table, in which these columns may be mostly empty, unmatched or out of range, unlike training. */
    public TableSource withAcceptedShift(List<String> columns) {
        return with(copy -> copy.acceptedShift = List.copyOf(columns));
    }

    /**
     * The same table, whose bad rows go to {@code handler} while the work goes on. Otherwise the first stops it. The
     * handler is called in the table's order, once for each pass over it. Rejecting every row is still a failure.
     */
    public TableSource withRejects(Consumer<RejectedRow> handler) {
        return with(copy -> copy.rejects = Optional.of(Objects.requireNonNull(handler, "handler")));
    }

    /** The table itself, if it is held in memory. */
    public Optional<Table> table() {
        return Optional.ofNullable(table);
    }

    /**
     * The file, or {@code -} for standard input.
     *
     * @throws IllegalStateException for a table in memory
     */
    public Path path() {
        if (path == null) {
            throw new IllegalStateException(this + " is held in memory, and has no path");
        }
        return path;
    }

    /** Whether the table arrives on standard input. */
    public boolean isStandardInput() {
        return path != null && path.toString().equals("-");
    }

    /** The workbook's sheet, if one was named. */
    public Optional<String> sheet() {
        return settings.sheet;
    }

    /** The character encoding: UTF-8 unless stated. */
    public Charset encoding() {
        return settings.encoding;
    }

    /** The delimiter, if one was stated. */
    public Optional<Character> delimiter() {
        return settings.delimiter;
    }

    /** The decimal mark, if one was stated. */
    public Optional<DecimalMark> decimalMark() {
        return settings.decimalMark;
    }

    /** The meaning of empty rows, if one was stated. */
    public Optional<EmptyRows> emptyRows() {
        return settings.emptyRows;
    }

    /** The meaning of a dash among numbers, if one was stated. */
    public Optional<Dash> dash() {
        return settings.dash;
    }

    /** The stated names of the columns; empty if the file has a header. */
    public List<String> columnNames() {
        return settings.columnNames;
    }

    /** Whether it was said to hold numeric features. */
    public boolean holdsEncodedFeatures() {
        return settings.encodedFeatures;
    }

    /** The columns that may be unlike training. */
    public List<String> acceptedShift() {
        return settings.acceptedShift;
    }

    /** Where bad rows go, if they are set aside. */
    public Optional<Consumer<RejectedRow>> rejects() {
        return settings.rejects;
    }

    /** The name that messages use. By default it is the path as given, or "standard input". */
    @Override
    public String toString() {
        return settings.name;
    }
}
