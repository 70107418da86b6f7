package dev.compileml4j.compiler.input;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.compiler.table.ClassBalance;
import dev.compileml4j.compiler.table.LoadResources;
import dev.compileml4j.compiler.table.TableLoader;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.read.TableReader;
import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.formats.binding.OneHotColumns;
import dev.compileml4j.formats.direct.SourceLabels;
import dev.compileml4j.formats.file.ModelFile;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.SourceScorecard;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.stats.logistic.Logistic;
import dev.compileml4j.stats.sample.Column;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Everything that a compilation reads, checked.
 *
 * @param scale of the source's output, where that is not the probability of a bad outcome or its log-odds
 * @param monotone by column, as the table spells it
 * @param baseline by column, as the table spells it
 * @param design with its columns as the table spells them
 */
public record CompileInputs(
        TrainingTable table,
        Optional<SourceModel> source,
        Optional<RegressorScale> scale,
        ReasonDictionary reasons,
        Map<String, Integer> monotone,
        Map<String, Double> baseline,
        ModelDesign design,
        int threads,
        Consumer<Problem> warnings) {
    /** Reads the small files first, so that a mistake in one of them shows at once. */
    public static CompileInputs read(
            TableSource file,
            ColumnOptions columns,
            Optional<Path> modelFile,
            ModelReading modelReading,
            Optional<Path> reasonsFile,
            LoadResources resources,
            Consumer<Problem> warnings) {
        ReasonDictionary reasons = reasonsFile.map(ReasonDictionary::read).orElse(ReasonDictionary.EMPTY);
        Optional<SourceModel> source =
                modelFile.map(path -> ModelFile.readAsRisk(path, modelReading, columns.badValue()));
        source.flatMap(SourceLabels::clash).ifPresent(clash -> {
            throw wouldMerge(modelFile.orElseThrow(), clash);
        });
        try (TableReader reader = TableReader.open(file)) {
            Optional<OneHotColumns> oneHot = source.map(model -> new OneHotColumns(model, reader.header()));
            ColumnRoles roles = new ColumnRoles(reader.header(), oneHot, columns, source);
            reader.takeDecimalMarkFrom(roles.used());
            TrainingTable table = TableLoader.load(
                    file,
                    reader,
                    block -> oneHot.map(labels -> labels.extend(block)).orElse(block),
                    roles.plan,
                    resources,
                    warnings);
            roles.requireNoOpenQuestion();
            roles.modelNotes().forEach(warnings);
            CompileInputs inputs = new CompileInputs(
                    table,
                    source,
                    Optional.empty(),
                    reasons,
                    roles.monotone,
                    roles.baseline,
                    roles.design,
                    resources.threads(),
                    warnings);
            inputs.requireNumericColumns();
            boolean weighted = columns.weight().isPresent();
            table.flags()
                    .ifPresent(
                            flags -> ClassBalance.check(table.source(), flags, table.sampling(), weighted, warnings));
            table.flags()
                    .filter(flags -> columns.entity().isPresent())
                    .ifPresent(flags -> ClassBalance.checkEntities(table.source(), flags, table.sampling()));
            table.columnWarnings(roles.plan, resources.threads()).forEach(warnings);
            return inputs;
        }
    }

    private static CompileRefusal wouldMerge(Path modelFile, SourceLabels.LabelClash clash) {
        Sentence sentence = Sentence.of("the model scores the categories " + Records.quote(clash.first()) + " and "
                        + Records.quote(clash.second()) + " of " + Records.quote(clash.feature())
                        + " differently, but to an artifact they are two spellings of one label. Rename one and train"
                        + " again; or add the model's predictions to the table, rename it there, and use ")
                .then(Setting.TEACHER_COLUMN);
        return CompileCode.LABELS_WOULD_MERGE.refusal(modelFile.toString(), sentence);
    }

    public CompileInputs withWarnings(Consumer<Problem> others) {
        return new CompileInputs(table, source, scale, reasons, monotone, baseline, design, threads, others);
    }

    public CompileInputs withTable(TrainingTable other) {
        return new CompileInputs(other, source, scale, reasons, monotone, baseline, design, threads, warnings);
    }

    public CompileInputs withScale(RegressorScale other) {
        return new CompileInputs(
                table, source, Optional.of(other), reasons, monotone, baseline, design, threads, warnings);
    }

    /** With the source model's directions in place of the user's. */
    public CompileInputs withOnlyInheritedDirections() {
        return new CompileInputs(table, source, scale, reasons, Map.of(), baseline, design, threads, warnings)
                .inheritingDirections();
    }

    public CompileInputs withDesign(ModelDesign other) {
        return new CompileInputs(table, source, scale, reasons, monotone, baseline, other, threads, warnings);
    }

    /** With the source model's directions too, for each number whose direction or points the user has not stated. */
    public CompileInputs inheritingDirections() {
        Map<String, Integer> directions = new TreeMap<>(monotone);
        List<Integer> declared = source.map(SourceModel::monotone).orElse(List.of());
        int riskPerOutput =
                scale.filter(known -> known.reading().higherIsSafer()).isPresent() ? -1 : 1;
        for (int feature = 0; feature < declared.size(); feature++) {
            Column column = table.columns().get(feature);
            if (declared.get(feature) != 0
                    && column instanceof Column.Numbers
                    && design.column(column.name()).points().isEmpty()) {
                directions.putIfAbsent(column.name(), riskPerOutput * declared.get(feature));
            }
        }
        return new CompileInputs(table, source, scale, reasons, directions, baseline, design, threads, warnings);
    }

    /** With each number that the source model takes for missing as a special value, so that new trees keep it apart. */
    public CompileInputs withSourcesMissingCodes() {
        List<Column> columns = new ArrayList<>(table.columns());
        source.ifPresent(model -> model.missingCodes().forEach((feature, codes) -> {
            if (columns.get(feature) instanceof Column.Numbers numbers && !numbers.trueOrFalse()) {
                List<Double> all = Stream.concat(numbers.specialValues().stream(), codes.stream())
                        .distinct()
                        .sorted()
                        .toList();
                columns.set(feature, new Column.Numbers(numbers.name(), numbers.values(), numbers.form(), all, false));
            }
        }));
        return withTable(table.withColumns(columns));
    }

    /** By column, the reasons that the source gives if it is a scorecard. */
    public Map<String, SourceScorecard.Reason> scorecardReasons() {
        Map<String, SourceScorecard.Reason> byColumn = new TreeMap<>();
        source.ifPresent(model -> {
            for (int feature = 0; feature < model.features().size(); feature++) {
                SourceScorecard.Reason reason = model.scorecard()
                        .reasons()
                        .get(model.features().get(feature).name());
                if (reason != null) {
                    byColumn.put(table.columns().get(feature).name(), reason);
                }
            }
        });
        return byColumn;
    }

    /** The probability of a bad outcome that a margin of the source stands for; NaN for NaN. */
    public double sourceProbability(double margin) {
        SourceModel model = source.orElseThrow();
        if (model.link().marginIsLogOdds() || Double.isNaN(margin)) {
            return Logistic.probability(margin);
        }
        double output = model.link().apply(margin);
        double probability = ExportedPds.of(model)
                .map(pds -> pds.probability(output))
                .or(() -> scale.map(known -> known.reading().probability(output)))
                .orElse(output);
        return Math.min(1, Math.max(0, probability));
    }

    public void warn(Problem warning) {
        warnings.accept(warning);
    }

    private void requireNumericColumns() {
        List<Problem> faults = new ArrayList<>();
        monotone.keySet().forEach(name -> notNumeric(name, Setting.MONOTONE).ifPresent(faults::add));
        baseline.keySet().forEach(name -> notNumeric(name, Setting.BASELINE).ifPresent(faults::add));
        if (!faults.isEmpty()) {
            throw new CompileRefusal(faults);
        }
    }

    private Optional<Problem> notNumeric(String name, Setting setting) {
        if (table.columns().stream()
                .anyMatch(column -> column instanceof Column.Numbers && name.equals(column.name()))) {
            return Optional.empty();
        }
        Sentence sentence = Sentence.of(setting)
                .then(" names " + Records.quote(name) + ", but applies only to numeric columns."
                        + " Categories are put in order of risk by training");
        return Optional.of(CompileCode.NOT_A_NUMERIC_COLUMN
                .of(sentence)
                .inFile(table.source())
                .inColumn(name));
    }
}
