package dev.compileml4j.parquet.write;

import dev.compileml4j.parquet.column.StoredBytes;
import dev.compileml4j.parquet.column.StoredType;
import dev.compileml4j.parquet.column.StoredValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/** One column's values in the row group that is being gathered. Any row may be null. */
final class ColumnBuffer {
    /** A level has this bit if its value goes on with the list of the one before. */
    static final int CONTINUES_BIT = 2;

    /** The level of a list's element, where 0 is a null and 1 would be an empty list. */
    private static final int ELEMENT = 2;

    private final String name;
    private final StoredType type;
    private final boolean list;

    /** One for each null and each value: 0 for a null, and 1 for a value outside a list. */
    private byte[] levels = {};

    private int levelCount;

    /** One for each value. That of bytes is their position among the distinct ones. */
    private long[] words = {};

    private int wordCount;
    private final List<StoredBytes> distinct = new ArrayList<>();
    private final Map<StoredBytes, Integer> positions = new HashMap<>();

    private ColumnBuffer(String name, StoredType type, boolean list) {
        this.name = name;
        this.type = type;
        this.list = list;
    }

    static ColumnBuffer of(String name, StoredType type) {
        return new ColumnBuffer(name, type, false);
    }

    static ColumnBuffer listsOfText(String name) {
        return new ColumnBuffer(name, StoredType.TEXT, true);
    }

    /** The column's elements of the schema, of which the last holds the values. */
    List<SchemaElement> schema() {
        if (!list) {
            return List.of(type.named(name));
        }
        return List.of(
                new SchemaElement(name)
                        .setRepetition_type(FieldRepetitionType.OPTIONAL)
                        .setConverted_type(ConvertedType.LIST)
                        .setLogicalType(LogicalType.LIST(new ListType()))
                        .setNum_children(1),
                new SchemaElement("list")
                        .setRepetition_type(FieldRepetitionType.REPEATED)
                        .setNum_children(1),
                type.named("element").setRepetition_type(FieldRepetitionType.REQUIRED));
    }

    /** Adds the rows up to but excluding {@code to}. */
    void add(StoredValues values, int from, int to) {
        reserve(to - from);
        if (type.isBytes()) {
            addEntries(values, from, to);
        } else {
            addWords(values, from, to);
        }
    }

    private void addWords(StoredValues values, int from, int to) {
        if (values.nulls().length == 0) {
            Arrays.fill(levels, levelCount, levelCount + to - from, (byte) 1);
            System.arraycopy(values.words(), from, words, wordCount, to - from);
            wordCount += to - from;
        } else {
            addWordsOrNulls(values.words(), values.nulls(), from, to);
        }
        levelCount += to - from;
    }

    private void addWordsOrNulls(long[] more, boolean[] nulls, int from, int to) {
        int count = wordCount;
        for (int row = from; row < to; row++) {
            int present = nulls[row] ? 0 : 1;
            levels[levelCount + row - from] = (byte) present;
            words[count] = more[row];
            count += present;
        }
        wordCount = count;
    }

    /** Rows share few entries as a rule, so each entry is looked up only once. */
    private void addEntries(StoredValues values, int from, int to) {
        int start = wordCount;
        addWords(values, from, to);
        int[] positionsFromOne = new int[values.entryCount()];
        int at = renumber(start, positionsFromOne);
        while (at < wordCount) {
            int entry = (int) words[at];
            positionsFromOne[entry] = positionOf(values.entryAt(entry)) + 1;
            at = renumber(at, positionsFromOne);
        }
    }

    /** Goes on until a word whose entry has no position yet, and returns its place. */
    private int renumber(int from, int[] positionsFromOne) {
        for (int at = from; at < wordCount; at++) {
            int position = positionsFromOne[(int) words[at]] - 1;
            if (position < 0) {
                return at;
            }
            words[at] = position;
        }
        return wordCount;
    }

    void addNulls(int count) {
        reserve(count);
        Arrays.fill(levels, levelCount, levelCount + count, (byte) 0);
        levelCount += count;
    }

    /** Adds a row of a column of lists, which is not empty. */
    void addList(List<String> texts) {
        reserve(texts.size());
        for (int at = 0; at < texts.size(); at++) {
            levels[levelCount++] = (byte) (at == 0 ? ELEMENT : ELEMENT | 1 << CONTINUES_BIT);
            words[wordCount++] = positionOf(StoredBytes.of(texts.get(at)));
        }
    }

    private int positionOf(StoredBytes entry) {
        Integer known = positions.putIfAbsent(entry, distinct.size());
        if (known != null) {
            return known;
        }
        distinct.add(entry);
        return distinct.size() - 1;
    }

    private void reserve(int more) {
        if (levelCount + more > levels.length) {
            levels = Arrays.copyOf(levels, Math.max(levelCount + more, levels.length + levels.length / 2));
        }
        if (wordCount + more > words.length) {
            words = Arrays.copyOf(words, Math.max(wordCount + more, words.length + words.length / 2));
        }
    }

    void clear() {
        levelCount = 0;
        wordCount = 0;
        distinct.clear();
        positions.clear();
    }

    String name() {
        return name;
    }

    StoredType type() {
        return type;
    }

    boolean isList() {
        return list;
    }

    byte[] levels() {
        return levels;
    }

    int levelCount() {
        return levelCount;
    }

    long[] words() {
        return words;
    }

    int wordCount() {
        return wordCount;
    }

    List<StoredBytes> distinct() {
        return distinct;
    }
}
