package dev.compileml4j.cli;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.text.Tokenizer;
import dev.compileml4j.governance.recourse.ChangeDirection;
import dev.compileml4j.governance.recourse.RecourseRequest;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what may change in a record, and what it should reach. */
final class ChangeOptions {
    private static final Pattern DIRECTED = Pattern.compile("(?is)(.*):\\s*(up|down|any)\\s*");

    @Option(
            names = "--change",
            paramLabel = "COLUMN[:up|:down]",
            split = ",",
            description = "The columns that may change, each with its direction if it has one.")
    List<String> columns = new ArrayList<>();

    @Option(
            names = "--limit",
            paramLabel = "COLUMN=LOW..HIGH",
            split = ",",
            description = "The range of a number's new values. An end that is left out is that of training.")
    List<String> limits = new ArrayList<>();

    @Option(
            names = "--max-change",
            paramLabel = "COLUMN=N",
            split = ",",
            description = "The furthest that a number may move.")
    List<String> maxChanges = new ArrayList<>();

    @Option(
            names = "--step",
            paramLabel = "COLUMN=N",
            split = ",",
            description = "New values are multiples of N. Default: the column's own decimals.")
    List<String> steps = new ArrayList<>();

    @Option(
            names = "--allow",
            paramLabel = "COLUMN=A,B",
            description = "The only labels that a category may change to. Repeat it for each column.")
    List<String> labels = new ArrayList<>();

    @Option(
            names = "--band",
            paramLabel = "NAME",
            description = "Reach this band or a safer one. Default: the policy's approval.")
    @Nullable
    String band;

    @Option(names = "--cutoff", paramLabel = "N", description = "Or reach a latent_int under N.")
    @Nullable
    Long cutoff;

    @Option(names = "--cutoff-points", paramLabel = "N", description = "Or reach N points or more.")
    @Nullable
    Long cutoffPoints;

    @Option(
            names = "--reference-table",
            paramLabel = "FILE",
            description = "Measure each number's spread and decimals here. Default: as the artifact records them, or"
                    + " else in the table that is searched.")
    @Nullable
    Path referenceTable;

    @Option(
            names = "--search-limit",
            paramLabel = "STEPS",
            description = "The most steps for one row. Default: " + RecourseRequest.DEFAULT_SEARCH_LIMIT + ".")
    @Nullable
    Long searchLimit;

    boolean anyGiven() {
        return Stream.of(columns, limits, maxChanges, steps, labels).anyMatch(list -> !list.isEmpty())
                || Stream.of(band, cutoff, cutoffPoints, referenceTable, searchLimit)
                        .anyMatch(Objects::nonNull);
    }

    RecourseRequest request(Function<Path, TableSource> tables) {
        RecourseRequest request = new RecourseRequest();
        for (String column : columns) {
            Matcher directed = DIRECTED.matcher(column);
            if (directed.matches()) {
                request.change(
                        directed.group(1),
                        ChangeDirection.valueOf(directed.group(2).toUpperCase(Locale.ROOT)));
            } else {
                request.change(column, ChangeDirection.ANY);
            }
        }
        limits.forEach(limit -> addLimit(limit, request));
        addAmounts(maxChanges, Setting.MAX_CHANGE, request::maxChange);
        addAmounts(steps, Setting.STEP, request::step);
        for (String list : labels) {
            // A label may hold an equals sign, as ">= 1000" does.
            int equals = list.indexOf('=');
            if (equals < 1 || equals == list.length() - 1) {
                throw mistake(Setting.ALLOW, list, "housing=own,rent");
            }
            request.allow(list.substring(0, equals), Tokenizer.split("--allow", list.substring(equals + 1)));
        }
        Optional.ofNullable(band).ifPresent(request::band);
        Optional.ofNullable(cutoff).ifPresent(request::cutoff);
        Optional.ofNullable(cutoffPoints).ifPresent(request::cutoffPoints);
        Optional.ofNullable(referenceTable).map(tables).ifPresent(request::referenceTable);
        Optional.ofNullable(searchLimit).ifPresent(request::searchLimit);
        return request;
    }

    private static void addLimit(String limit, RecourseRequest request) {
        Supplier<SettingException> mistake =
                () -> mistake(Setting.CHANGE_LIMIT, limit, "income=20000..90000, income=..90000 or debt=0..");
        int equals = limit.lastIndexOf('=');
        String[] ends = limit.substring(equals + 1).split("\\.\\.", -1);
        // With three dots, 0...5 could end at .5 or at 5.
        if (equals < 1 || ends.length != 2 || (ends[0] + ends[1]).isBlank() || ends[1].startsWith(".")) {
            throw mistake.get();
        }
        String column = limit.substring(0, equals);
        if (!ends[0].isBlank()) {
            request.atLeast(column, number(ends[0]).orElseThrow(mistake));
        }
        if (!ends[1].isBlank()) {
            request.atMost(column, number(ends[1]).orElseThrow(mistake));
        }
    }

    private static void addAmounts(List<String> items, Setting setting, ObjDoubleConsumer<String> request) {
        for (String item : items) {
            int equals = item.lastIndexOf('=');
            double amount = number(item.substring(equals + 1))
                    .filter(any -> equals > 0)
                    .orElseThrow(() -> mistake(setting, item, "income=5000"));
            request.accept(item.substring(0, equals), amount);
        }
    }

    private static Optional<Double> number(String text) {
        try {
            return Optional.of(new BigDecimal(text.strip()).doubleValue());
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    private static SettingException mistake(Setting setting, String given, String example) {
        return new SettingException(
                Sentence.of(setting).then(": cannot read " + Records.quote(given) + ". Write it as in " + example));
    }
}
