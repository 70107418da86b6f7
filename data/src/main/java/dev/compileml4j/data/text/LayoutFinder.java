package dev.compileml4j.data.text;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.block.TableCode;
import dev.compileml4j.data.text.TextLayout.Names;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out a file's {@link TextLayout} from its first lines and what its source states, or refuses the file. */
final class LayoutFinder {
    /** The comma comes last because it also turns up in the names and numbers of the other kinds of file. */
    private static final List<Character> DELIMITERS = List.of('\t', ';', '|', ',');

    private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?[,;\\t]*(?=[\\r\\n])");
    private static final int ROWS_COMPARED = 60;

    private final TableSource source;
    private final Optional<Character> hintedDelimiter;
    private final String head;
    private final boolean headIsAll;

    LayoutFinder(TableSource source, PeekedText text) {
        this.source = source;
        Matcher hint = EXCEL_HINT.matcher(text.head());
        hintedDelimiter = hint.lookingAt() ? Optional.of(hint.group(1).charAt(0)) : Optional.empty();
        // Blanking the hint, not its line, keeps the line numbers.
        head = text.head().substring(hintedDelimiter.isPresent() ? hint.end() : 0);
        headIsAll = text.headIsAll();
    }

    TextLayout find() {
        DelimitedSample sample = source.delimiter()
                .or(() -> hintedDelimiter)
                .map(this::splitByStated)
                .orElseGet(this::splitByBest);
        if (sample.rows().isEmpty()) {
            throw sample.failure() != null
                    ? sample.failure()
                    : refusal(
                            TableCode.EMPTY_TABLE, 0, Sentence.of("is empty. A table needs a header of column names"));
        }
        FirstRow first = new FirstRow(
                sample.header().cells(),
                sample.records().stream()
                        .limit(ROWS_COMPARED)
                        .map(SampledRow::cells)
                        .toList());
        return source.columnNames().isEmpty() ? withHeader(sample, first) : withStatedNames(sample, first);
    }

    /** Two spaces in a row are padding, unless the rows fit better with an empty cell between them. */
    private DelimitedSample splitByStated(char delimiter) {
        return delimiter == ' ' ? better(split(' ', true), split(' ', false)) : split(delimiter, false);
    }

    private DelimitedSample splitByBest() {
        List<DelimitedSample> candidates = DELIMITERS.stream()
                .filter(delimiter -> head.indexOf(delimiter) >= 0)
                .map(delimiter -> split(delimiter, false))
                .toList();
        return candidates.stream()
                .filter(DelimitedSample::splitsHeader)
                .reduce(LayoutFinder::better)
                .or(() -> Optional.of(split(' ', true)).filter(DelimitedSample::isPlainlyATable))
                .or(() ->
                        candidates.stream().filter(DelimitedSample::failsAtOnce).findFirst())
                .orElseGet(() -> split(',', false));
    }

    private DelimitedSample split(char delimiter, boolean aligned) {
        return DelimitedSample.of(source.toString(), head, headIsAll, delimiter, aligned);
    }

    private static DelimitedSample better(DelimitedSample first, DelimitedSample second) {
        return second.fit() > first.fit() ? second : first;
    }

    private TextLayout withHeader(DelimitedSample sample, FirstRow first) {
        SampledRow header = sample.header();
        int columns = sample.columns();
        if (first.isRecord()) {
            throw refusal(
                    TableCode.NO_HEADER,
                    header.line(),
                    Sentence.of("the table has no header: this line is a record like those below it, "
                                    + Records.quote(header.cells()) + ". Name its " + columns
                                    + (columns == 1 ? " column" : " columns, in order,") + " with ")
                            .then(Setting.COLUMN_NAMES)
                            .then(", or add a first line of names"));
        }
        Names where = sample.hasRowNames() ? Names.AFTER_ROW_NAMES : Names.IN_HEADER;
        boolean titled = sample.headerRow() > 0;
        return new TextLayout(
                sample.delimiter(), sample.aligned(), where, header.line(), columns, sample.cellsPerRow(), titled);
    }

    private TextLayout withStatedNames(DelimitedSample sample, FirstRow first) {
        List<String> names = source.columnNames();
        List<SampledRow> rows = sample.rows();
        SampledRow header = sample.header();
        boolean headed = first.has(names);
        if (!headed && (first.isHeader(names) || (sample.hasRowNames() && header.values() == 0))) {
            throw refusal(
                    TableCode.NAMES_DO_NOT_FIT,
                    header.line(),
                    Sentence.of(Setting.COLUMN_NAMES)
                            .then(" is for a table without a header, but this line looks like one: "
                                    + Records.quote(header.cells()) + ". Give no names, or delete the line"));
        }
        int width = HeaderSearch.usualWidth(rows);
        long tooLong = rows.stream().filter(row -> row.span() > names.size()).count();
        if (names.size() > width || tooLong * 2 > rows.size()) {
            throw refusal(
                    TableCode.NAMES_DO_NOT_FIT,
                    header.line(),
                    Sentence.of(Setting.COLUMN_NAMES)
                            .then(" gives " + names.size() + (names.size() == 1 ? " name" : " names")
                                    + ", but the rows have " + width + (width == 1 ? " cell" : " cells")
                                    + ". Name every column, in order, or check ")
                            .then(Setting.DELIMITER));
        }
        int titles = sample.headerRow();
        long lastLineAbove = header.line();
        Names where = Names.STATED_AND_IN_HEADER;
        if (!headed) {
            // With no header to mark the start, a row that could be a record is never a title.
            titles = (int) rows.stream()
                    .limit(titles)
                    .takeWhile(row -> row.width() != width && row.values() == 0)
                    .count();
            int hintLines = hintedDelimiter.isPresent() ? 1 : 0;
            lastLineAbove = titles > 0 ? rows.get(titles - 1).line() : hintLines;
            where = first.couldBeHeader() ? Names.STATED_IN_DOUBT : Names.STATED;
        }
        return new TextLayout(
                sample.delimiter(), sample.aligned(), where, lastLineAbove, names.size(), width, titles > 0);
    }

    private TableException refusal(TableCode code, long line, Sentence sentence) {
        return new TableException(
                Problem.of(code, sentence).inFile(source.toString()).atLine(line));
    }
}
