package dev.compileml4j.governance.recourse;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.model.provenance.NumberSpread;
import dev.compileml4j.model.provenance.NumberSpreadJson;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.NumberRange;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.scoring.scan.ScanDepth;
import dev.compileml4j.scoring.scan.ScanSummary;
import dev.compileml4j.scoring.scan.ScoredTable;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The spread, the step and the range of each changeable number: from the artifact, or else measured in a table. */
final class ColumnScales {
    /** As in training, the extremes of fewer values say little about the next one. */
    private static final int FEWEST_VALUES_FOR_A_RANGE = 30;

    private static final NumberRange OPEN = new NumberRange(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

    record Scaled(NumberSpread spread, NumberRange range) {}

    private ColumnScales() {}

    /**
     * A reference table is always used. The table that is to be searched is used only where the artifact has no record.
     */
    static Map<Input, Scaled> of(
            Decider decider,
            List<Input> numbers,
            RecourseRequest request,
            Optional<TableSource> searched,
            Consumer<Problem> warnings) {
        Json.Obj metadata = Artifacts.content(decider.artifact()).metadata();
        Map<Input, Scaled> scales = new HashMap<>();
        for (Input number : request.referenceTable().isPresent() ? List.<Input>of() : numbers) {
            NumberSpreadJson.read(metadata, number.column())
                    .ifPresent(spread ->
                            scales.put(number, new Scaled(spread, number.range().orElse(OPEN))));
        }
        List<Input> unknown =
                numbers.stream().filter(number -> !scales.containsKey(number)).toList();
        if (unknown.isEmpty()) {
            return scales;
        }
        TableSource table = request.referenceTable()
                .or(() -> searched.filter(ColumnScales::canBeReadTwice))
                .orElseThrow(() -> new SettingException(Sentence.of("the artifact does not record the spread and the"
                                + " decimals of " + names(unknown) + ". Name a file of past applicants with ")
                        .then(Setting.REFERENCE_TABLE)));
        List<double[]> values = read(decider, table, unknown, request, warnings);
        for (int at = 0; at < unknown.size(); at++) {
            scales.put(unknown.get(at), measure(unknown.get(at), values.get(at), table));
        }
        warnings.accept(takenFrom(
                table, values.get(0).length, unknown, request.referenceTable().isPresent()));
        return scales;
    }

    private static boolean canBeReadTwice(TableSource table) {
        // A file that is absent is left to the reader, which says so.
        return table.table().isPresent()
                || (!table.isStandardInput() && (Files.isRegularFile(table.path()) || !Files.exists(table.path())));
    }

    private static List<double[]> read(
            Decider decider,
            TableSource table,
            List<Input> numbers,
            RecourseRequest request,
            Consumer<Problem> warnings) {
        int[] inputs = numbers.stream()
                .mapToInt(Artifacts.content(decider.artifact()).features().inputs()::indexOf)
                .toArray();
        List<DoubleStream.Builder> values =
                Stream.generate(DoubleStream::builder).limit(inputs.length).toList();
        boolean readAgain = request.referenceTable().isEmpty();
        try (ScoredTable rows = ScoredTable.open(decider, table, request.threads())) {
            if (readAgain && rows.setsRowsAside()) {
                // The search will list them, and once is enough.
                rows.onRejection((records, row, fault) -> {});
            }
            ScanSummary summary = rows.forEach(ScanDepth.PARSE, block -> {
                for (int at = 0; at < inputs.length; at++) {
                    for (int row = 0; row < block.size(); row++) {
                        values.get(at).add(block.value(row, inputs[at]));
                    }
                }
            });
            summary.requireSoundFeed();
            if (!readAgain) {
                summary.notes().forEach(warnings);
            }
        }
        return values.stream().map(column -> column.build().toArray()).toList();
    }

    private static Scaled measure(Input number, double[] values, TableSource table) {
        DoubleSummaryStatistics ordinary = Arrays.stream(values)
                .filter(value -> NumberSpread.isOrdinary(value, number))
                .summaryStatistics();
        if (ordinary.getMin() >= ordinary.getMax()) {
            Sentence sentence = Sentence.of("column " + Records.quote(number.column())
                            + " has fewer than two different values, so its spread cannot be measured here."
                            + " Name a larger table with ")
                    .then(Setting.REFERENCE_TABLE);
            throw new TableException(Problem.of(RecourseCode.NO_SPREAD_IN_TABLE, sentence)
                    .inFile(table.toString())
                    .inColumn(number.column()));
        }
        double[] weights = new double[values.length];
        Arrays.fill(weights, 1);
        NumberRange seen = ordinary.getCount() < FEWEST_VALUES_FOR_A_RANGE
                ? OPEN
                : new NumberRange(ordinary.getMin(), ordinary.getMax());
        return new Scaled(
                NumberSpread.of(values, weights, number).orElseThrow(),
                number.range().orElse(seen));
    }

    private static Problem takenFrom(TableSource table, int rows, List<Input> numbers, boolean named) {
        boolean ranges = rows >= FEWEST_VALUES_FOR_A_RANGE
                && numbers.stream().anyMatch(number -> number.range().isEmpty());
        Sentence taken = Sentence.of("the spread" + (ranges ? ", the range" : "") + " and the decimals of "
                + names(numbers) + " are taken from these " + Numerals.count(rows, "row"));
        Sentence sentence = named
                ? taken
                : taken.then(", since the artifact does not record them. For answers that do not depend on the other"
                                + " rows, name a fixed table with ")
                        .then(Setting.REFERENCE_TABLE);
        return Problem.of(RecourseCode.SPREADS_FROM_TABLE, sentence).inFile(table.toString());
    }

    private static String names(List<Input> inputs) {
        return Records.quote(inputs.stream().map(Input::column).toList());
    }
}
