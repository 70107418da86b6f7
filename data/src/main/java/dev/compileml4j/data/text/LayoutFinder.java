package dev.compileml4j.data.text;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.block.TableCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out a file's {@link TextLayout} from its first lines and what its source states, or refuses the file. */
final class LayoutFinder {
    /** The comma comes last because it also turns up in the names and numbers of the other kinds of file. */
    private static final List<Character> DELIMITERS = List.of('\t', ';', '|', ',');

    private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?[,;\\t]*(?=[\\r\\n])");

    private final TableSource source;
    private final Optional<Character> hintedDelimiter;
    private final String head;
    private final boolean headIsAll;
    private final List<Problem> notes = new ArrayList<>();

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
            Sentence empty = Sentence.of("is empty. A table needs a header of column names");
            throw sample.failure() != null ? sample.failure() : refusal(TableCode.EMPTY_TABLE, 0, empty);
        }
        FirstRow first = new FirstRow(sample);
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
            Sentence noHeader = Sentence.of("the table has no header: this line is a record like those below it, ")
                    .then(Records.quote(header.cells()) + ". Name its " + columns)
                    .then(columns == 1 ? " column with " : " columns, in order, with ")
                    .then(Setting.COLUMN_NAMES)
                    .then(", or add a first line of names");
            throw refusal(TableCode.NO_HEADER, header.line(), noHeader);
        }
        noteTitleAboveHeader(sample);
        boolean rowNames = sample.hasRowNames();
        if (rowNames) {
            String took = "the header is one name short, so the first column was taken as R's row names";
            notes.add(Problem.of(TableCode.ROW_NAMES_FOUND, took));
        }
        return new TextLayout(
                sample.delimiter(), sample.aligned(), rowNames, header.line(), columns, sample.cellsPerRow(), notes);
    }

    private void noteTitleAboveHeader(DelimitedSample sample) {
        if (sample.headerRow() > 0) {
            String took = "took line " + sample.header().line() + " as the header, and the text above as a title";
            notes.add(Problem.of(TableCode.TITLE_SKIPPED, took));
        }
    }

    private TextLayout withStatedNames(DelimitedSample sample, FirstRow first) {
        List<String> names = source.columnNames();
        List<SampledRow> rows = sample.rows();
        SampledRow header = sample.header();
        boolean headed = first.has(names);
        if (!headed && (first.isHeader(names) || (sample.hasRowNames() && header.values() == 0))) {
            Sentence hasHeader = Sentence.of(Setting.COLUMN_NAMES)
                    .then(" is for a table without a header, but this line looks like one: ")
                    .then(Records.quote(header.cells()) + ". Give no names, or delete the line");
            throw refusal(TableCode.NAMES_DO_NOT_FIT, header.line(), hasHeader);
        }
        int width = HeaderSearch.usualWidth(rows);
        long tooLong = rows.stream().filter(row -> row.span() > names.size()).count();
        if (names.size() > width || tooLong * 2 > rows.size()) {
            Sentence wrongCount = Sentence.of(Setting.COLUMN_NAMES)
                    .then(" gives " + names.size() + (names.size() == 1 ? " name" : " names") + ", but the rows have ")
                    .then(width + (width == 1 ? " cell" : " cells") + ". Name every column, in order, or check ")
                    .then(Setting.DELIMITER);
            throw refusal(TableCode.NAMES_DO_NOT_FIT, header.line(), wrongCount);
        }
        long lastLineAbove = header.line();
        if (headed) {
            noteTitleAboveHeader(sample);
        } else {
            lastLineAbove = lastTitleLine(sample, width);
            if (first.couldBeHeader()) {
                Sentence read = Sentence.of("the first row could be a header, but was read as a record because of ")
                        .then(Setting.COLUMN_NAMES)
                        .then(". If it is a header, delete it");
                notes.add(Problem.of(TableCode.POSSIBLE_HEADER, read));
            }
        }
        return new TextLayout(sample.delimiter(), sample.aligned(), false, lastLineAbove, names.size(), width, notes);
    }

    /** With no header to mark the start, a row that could be a record is never a title. */
    private long lastTitleLine(DelimitedSample sample, int width) {
        List<SampledRow> titles = sample.rows().stream()
                .limit(sample.headerRow())
                .takeWhile(row -> row.width() != width && row.values() == 0)
                .toList();
        if (titles.isEmpty()) {
            return hintedDelimiter.isPresent() ? 1 : 0;
        }
        long line = titles.get(titles.size() - 1).line();
        notes.add(Problem.of(TableCode.TITLE_SKIPPED, "took the text down to line " + line + " as a title"));
        return line;
    }

    private TableException refusal(TableCode code, long line, Sentence sentence) {
        return new TableException(
                Problem.of(code, sentence).inFile(source.toString()).atLine(line));
    }
}
