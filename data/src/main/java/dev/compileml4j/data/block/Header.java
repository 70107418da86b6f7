package dev.compileml4j.data.block;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.number.LooseNumber;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** A table's column names, without their padding. Immutable. */
public final class Header {
    /** The types in which a format stores its columns. Only a writer of that format knows what to make of them. */
    public interface StoredTypes {}

    /** What pandas calls an unnamed index column after one round trip, and in Parquet. */
    private static final Pattern PLACEHOLDER = Pattern.compile("|Unnamed: \\d+|__index_level_\\d+__");

    private final String table;
    private final long line;
    private final List<String> names;
    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, List<Integer>> loose = new HashMap<>();
    private final Optional<StoredTypes> storedTypes;

    public Header(String table, long line, List<String> names) {
        this(table, line, names, Optional.empty());
    }

    private Header(String table, long line, List<String> names, Optional<StoredTypes> storedTypes) {
        this.storedTypes = storedTypes;
        this.table = table;
        this.line = line;
        this.names = List.copyOf(names);
        for (int column = 0; column < names.size(); column++) {
            if (!names.get(column).isEmpty()) {
                register(names.get(column), column);
            }
        }
    }

    /** The names of records that come from no file, so that messages give no line. */
    public static Header of(String origin, List<String> names) {
        return new Header(origin, 0, names);
    }

    /** The same, for a file that states its columns' types. */
    public static Header of(String origin, List<String> names, StoredTypes types) {
        return new Header(origin, 0, names, Optional.of(types));
    }

    public Optional<StoredTypes> storedTypes() {
        return storedTypes;
    }

    private void register(String name, int column) {
        Integer earlier = exact.putIfAbsent(name, column);
        if (earlier != null) {
            String twice = "duplicate column name " + Records.quote(name) + ", in columns " + (earlier + 1) + " and "
                    + (column + 1) + ". Rename or remove one of them";
            Sentence remedy = line == 0
                    ? Sentence.of(twice)
                    : Sentence.of(twice + "; if the table has no header, name its columns with ")
                            .then(Setting.COLUMN_NAMES);
            throw new TableException(
                    problem(TableCode.DUPLICATE_COLUMN, name, remedy).atLine(line));
        }
        loose.computeIfAbsent(fold(name), key -> new ArrayList<>()).add(column);
    }

    /** What messages call the table. */
    public String table() {
        return table;
    }

    /** The line of the file that holds the names, or 0 if none does. */
    public long line() {
        return line;
    }

    public int size() {
        return names.size();
    }

    public List<String> names() {
        return names;
    }

    public String name(int column) {
        return names.get(column);
    }

    /** False for an index column that came without a name: it should never become a feature. */
    public boolean isNamed(int column) {
        return !PLACEHOLDER.matcher(names.get(column)).matches();
    }

    /**
     * The column of exactly this name, or else the one that differs only in letter case or surrounding spaces.
     *
     * @throws TableException if several differ only in that way
     */
    public OptionalInt find(String name) {
        Integer column = exact.getOrDefault(name, exact.get(name.strip()));
        if (column != null) {
            return OptionalInt.of(column);
        }
        List<Integer> similar = loose.getOrDefault(fold(name), List.of());
        if (similar.size() > 1) {
            String either = "column " + Records.quote(name) + " could be " + describe(similar.get(0)) + " or "
                    + describe(similar.get(1)) + ". Give one of them exactly that name";
            throw new TableException(problem(TableCode.AMBIGUOUS_COLUMN, name, Sentence.of(either)));
        }
        return similar.isEmpty() ? OptionalInt.empty() : OptionalInt.of(similar.get(0));
    }

    /**
     * As {@link #find}, but a column that is absent is an error which suggests the nearest name.
     *
     * @param purpose who wants the column, such as "the artifact"
     */
    public int require(String name, String purpose) {
        return find(name).orElseThrow(() -> absent(name, Sentence.of(purpose)));
    }

    /** The same, for a column that an option names. */
    public int require(String name, Setting option) {
        return find(name).orElseThrow(() -> absent(name, Sentence.of(option)));
    }

    private TableException absent(String name, Sentence purpose) {
        Sentence absent = Sentence.of("no column " + Records.quote(name) + ", which ")
                .then(purpose)
                .then(" needs. ")
                .then(hint(name, names));
        return new TableException(problem(TableCode.NO_SUCH_COLUMN, name, absent));
    }

    /** A problem with one of this table's columns, or with one that it lacks. */
    public Problem problem(Enum<?> code, String column, Sentence sentence) {
        return Problem.of(code, sentence).inFile(table).inColumn(column);
    }

    /** A sentence that helps to find a column that is absent: the nearest candidate, or else what the header holds. */
    public Sentence hint(String absent, List<String> candidates) {
        return NearestName.among(candidates, absent)
                .map(nearest -> Sentence.of("Did you mean " + Records.quote(nearest) + "?"))
                .orElseGet(this::listing);
    }

    private Sentence listing() {
        if (line == 0) {
            return Sentence.of("The columns are " + Records.quote(names));
        }
        Sentence listing = Sentence.of("The header, on line " + line + ", has " + Records.quote(names));
        if (names.stream().anyMatch(LooseNumber::isBare)) {
            return listing.then(". If that is a record, name the columns with ").then(Setting.COLUMN_NAMES);
        }
        return size() == 1 ? listing.then(". If that is several names, pass ").then(Setting.DELIMITER) : listing;
    }

    /** The quoted name, or the position of a column that has none. */
    String describe(int column) {
        return names.get(column).isEmpty() ? String.valueOf(column + 1) : Records.quote(names.get(column));
    }

    /** Equal for two names that differ only in letter case or surrounding spaces. */
    public static String fold(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }
}
