package dev.compileml4j.governance.stats;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.model.provenance.Recorded;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.scoring.scan.ScoredTable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * What every pass over a user's table is told: where its outcomes are, and how many threads score it.
 *
 * @param naming how the result's text spells an option
 */
public record Scan(
        Optional<String> outcomeColumn,
        Optional<String> badValue,
        int threads,
        Function<Sentence.Mention, String> naming) {
    public Scan {
        if (threads < 1) {
            throw new SettingException(Sentence.of(Setting.THREADS).then(" must be at least 1"));
        }
        Objects.requireNonNull(naming);
    }

    /** No outcomes, on all cores, for a caller in Java. */
    public static Scan defaults() {
        return new Scan(
                Optional.empty(),
                Optional.empty(),
                Runtime.getRuntime().availableProcessors(),
                Sentence.Mention::inJava);
    }

    public Scan withOutcomeColumn(String column) {
        return new Scan(Optional.of(column), badValue, threads, naming);
    }

    public Scan withBadValue(String value) {
        return new Scan(outcomeColumn, Optional.of(value), threads, naming);
    }

    public Scan withThreads(int count) {
        return new Scan(outcomeColumn, badValue, count, naming);
    }

    public Scan withNaming(Function<Sentence.Mention, String> spelling) {
        return new Scan(outcomeColumn, badValue, threads, spelling);
    }

    /** Refuses a bad value that would be ignored. */
    public Scan checked() {
        if (badValue.isPresent() && outcomeColumn.isEmpty()) {
            throw new SettingException(
                    Sentence.of(Setting.BAD_VALUE).then(" needs ").then(Setting.OUTCOME_COLUMN));
        }
        return this;
    }

    /** Which outcomes are stray depends on the rows before them, so one thread reads a table that sets them aside. */
    public ScoredTable open(Decider decider, TableRows rows) {
        boolean inOrder = outcomeColumn.isPresent() && rows.source().rejects().isPresent();
        return rows.open(decider, inOrder ? 1 : threads);
    }

    /**
     * For a table that {@link #open} gave. Unless another is stated, the bad value is the one that the artifact records
     * for a column of this name.
     */
    public Optional<OutcomeColumn> outcomes(ScoredTable table, ArtifactContent content) {
        Optional<OutcomeColumn> outcomes = outcomeColumn.map(name -> new OutcomeColumn(
                table.header(),
                table.header().require(name, Setting.OUTCOME_COLUMN),
                badValue.or(() -> new Recorded(content.metadata()).badValue(name))));
        if (table.setsRowsAside()) {
            outcomes.ifPresent(column -> table.checkRows(column::refuseIfStray));
        }
        return outcomes;
    }

    public String text(Sentence sentence) {
        return sentence.text(naming);
    }

    public List<String> messages(List<Problem> problems) {
        return problems.stream().map(problem -> problem.message(naming)).toList();
    }
}
