package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.governance.Check;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Gathers one check's figures and findings, and closes it with a status. */
@SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
final class Evidence {
    static final Sentence NEEDS_TABLE =
            Sentence.of("It needs a table: give ").then(Setting.TABLE).then(".");
    static final Sentence NEEDS_OUTCOMES = Sentence.of("It needs outcomes, both good and bad: give ")
            .then(Setting.OUTCOME_COLUMN)
            .then(".");

    private static final int MOST_FINDINGS = 50;

    private final Check.Kind kind;
    private final Map<String, Double> figures = new LinkedHashMap<>();
    private final List<String> findings = new ArrayList<>();
    private long unlisted;

    Evidence(Check.Kind kind) {
        this.kind = kind;
    }

    /** A figure that is not defined is left out. */
    Evidence figure(String name, double value) {
        if (Double.isFinite(value)) {
            figures.put(name, value);
        }
        return this;
    }

    void finding(String format, Object... values) {
        if (findings.size() < MOST_FINDINGS) {
            findings.add(String.format(Locale.ROOT, format, values));
        } else {
            unlisted++;
        }
    }

    boolean hasFindings() {
        return !findings.isEmpty();
    }

    Check skipped(String why) {
        return close(Check.Status.SKIPPED, "%s", why);
    }

    Check close(Check.Status status, String format, Object... values) {
        List<String> listed = new ArrayList<>(findings);
        if (unlisted > 0) {
            listed.add("And " + unlisted + " more.");
        }
        return new CheckResult(kind, status, String.format(Locale.ROOT, format, values), figures, listed);
    }
}
