package dev.compileml4j.governance.scan;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.stats.read.WeightChoice;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * What every scan of a table is told: where its outcomes and weights are, and how many threads score it.
 *
 * @param naming how the result's text spells an option
 */
public record ScanOptions(
        Optional<String> outcomeColumn,
        Optional<String> badValue,
        WeightChoice weights,
        int threads,
        Function<Sentence.Mention, String> naming) {
    public ScanOptions {
        if (threads < 1) {
            throw new SettingException(Sentence.of(Setting.THREADS).then(" must be at least 1"));
        }
        Objects.requireNonNull(naming);
    }

    /** No outcomes, on all cores, for a caller in Java. */
    public static ScanOptions defaults() {
        int cores = Runtime.getRuntime().availableProcessors();
        return new ScanOptions(
                Optional.empty(), Optional.empty(), WeightChoice.RECORDED, cores, Sentence.Mention::inJava);
    }

    public ScanOptions withOutcomeColumn(String column) {
        return new ScanOptions(Optional.of(column), badValue, weights, threads, naming);
    }

    public ScanOptions withBadValue(String value) {
        return new ScanOptions(outcomeColumn, Optional.of(value), weights, threads, naming);
    }

    public ScanOptions withWeightColumn(String column) {
        return new ScanOptions(outcomeColumn, badValue, weights.withColumn(column), threads, naming);
    }

    public ScanOptions withUnweighted(boolean eachRowOnce) {
        return new ScanOptions(outcomeColumn, badValue, weights.withUnweighted(eachRowOnce), threads, naming);
    }

    public ScanOptions withThreads(int count) {
        return new ScanOptions(outcomeColumn, badValue, weights, count, naming);
    }

    public ScanOptions withNaming(Function<Sentence.Mention, String> spelling) {
        return new ScanOptions(outcomeColumn, badValue, weights, threads, spelling);
    }

    /** Refuses a bad value that would be ignored. */
    public ScanOptions checked() {
        if (badValue.isPresent() && outcomeColumn.isEmpty()) {
            throw new SettingException(
                    Sentence.of(Setting.BAD_VALUE).then(" needs ").then(Setting.OUTCOME_COLUMN));
        }
        return this;
    }

    /** An option as the caller knows it. */
    public String nameOf(Setting setting) {
        return Sentence.of(setting).text(naming);
    }

    public List<String> messages(List<Problem> problems) {
        return problems.stream().map(problem -> problem.message(naming)).toList();
    }
}
