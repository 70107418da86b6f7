package dev.compileml4j.compiler;

import dev.compileml4j.compiler.profile.Tally;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.data.Problem;
import java.util.List;

/** What {@link Profiler} found in a table. Rates and shares are weighted. Immutable. */
public final class DataProfile {
    /** A column that is not profiled, since the compiler would not use it. */
    public record LeftOut(String name, Cause cause) {}

    /** Why a column is left out. */
    public enum Cause {
        /** It has no values. */
        EMPTY,
        /** It holds dates. */
        DATES,
        /** It looks like an identifier or free text. */
        IDENTIFIER,
        /** The options ignore it. */
        IGNORED,
        /** The options prohibit it. */
        PROHIBITED
    }

    private final String outcomeColumn;
    private final String badValue;
    private final long rows;
    private final double badRate;
    private final List<ProfiledColumn> columns;
    private final List<LeftOut> leftOut;
    private final List<Problem> problems;

    DataProfile(
            TrainingTable.Outcome outcome,
            Tally all,
            List<ProfiledColumn> columns,
            List<LeftOut> leftOut,
            List<Problem> problems) {
        this.outcomeColumn = outcome.column();
        this.badValue = outcome.badValue();
        this.rows = all.rows();
        this.badRate = all.outcomes().badRate();
        this.columns = List.copyOf(columns);
        this.leftOut = List.copyOf(leftOut);
        this.problems = List.copyOf(problems);
    }

    /** As the table spells it. */
    public String outcomeColumn() {
        return outcomeColumn;
    }

    /** The outcome that counts as bad. */
    public String badValue() {
        return badValue;
    }

    /** The rows that were used, with each aggregated row as its count. */
    public long rows() {
        return rows;
    }

    /** Of all those rows. */
    public double badRate() {
        return badRate;
    }

    /** The highest information value first. */
    public List<ProfiledColumn> columns() {
        return columns;
    }

    /** The columns that the compiler leaves out by itself, and then those that are ignored or prohibited. */
    public List<LeftOut> leftOut() {
        return leftOut;
    }

    /** The warnings that a compilation would give about the table. */
    public List<Problem> problems() {
        return problems;
    }

    /** Plain text for people. Its layout may change. */
    public String toText() {
        return ProfileText.of(this);
    }

    /** A row for each bin, and one for each column that is left out. */
    public String toCsv() {
        return ProfileCsv.of(this);
    }

    /** One object, with the columns and their bins. */
    public String toJson() {
        return ProfileJson.of(this);
    }
}
