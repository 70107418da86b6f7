package dev.compileml4j.governance.validate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** How one check ended, with what it measured and what it found, the gravest first. */
public record CheckResult(CheckStatus status, String summary, Map<String, Double> figures, List<String> findings) {
    public CheckResult {
        figures = Collections.unmodifiableMap(new LinkedHashMap<>(figures));
        findings = List.copyOf(findings);
    }

    public static CheckResult skipped(String why) {
        return new CheckResult(CheckStatus.SKIPPED, why, Map.of(), List.of());
    }

    public static CheckResult failed(String why) {
        return new CheckResult(CheckStatus.FAILED, why, Map.of(), List.of());
    }

    /**
     * Gathers figures and findings. It holds the gate's one rule: a check fails when a fault is both material and beyond
     * chance, and is advisory when the rows are too few to tell.
     */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
    static final class Builder {
        private static final int MOST_FINDINGS = 50;

        private final Map<String, Double> figures = new LinkedHashMap<>();
        private final List<String> findings = new ArrayList<>();
        private final List<String> faults = new ArrayList<>();
        private final List<String> advice = new ArrayList<>();
        private long unlisted;

        /** A figure that is not defined is left out. */
        Builder figure(String name, double value) {
            if (Double.isFinite(value)) {
                figures.put(name, value);
            }
            return this;
        }

        /** A note that leaves the status as it is. */
        void finding(String format, Object... values) {
            add(findings, format, values);
        }

        /** Something for a reviewer to weigh. */
        void advise(String format, Object... values) {
            add(advice, format, values);
        }

        /** A fault that is material as measured. */
        void material(boolean beyondChance, String format, Object... values) {
            if (beyondChance) {
                add(faults, format, values);
            } else {
                advise(format + " On these rows that could be chance.", values);
            }
        }

        private void add(List<String> list, String format, Object... values) {
            if (list.size() < MOST_FINDINGS) {
                list.add(String.format(Locale.ROOT, format, values));
            } else {
                unlisted++;
            }
        }

        boolean hasFindings() {
            return !faults.isEmpty() || !advice.isEmpty() || !findings.isEmpty();
        }

        /** With the status that the faults and the advice so far call for. */
        CheckResult conclude(String format, Object... values) {
            CheckStatus unlessFailed = advice.isEmpty() ? CheckStatus.PASSED : CheckStatus.ADVISORY;
            return close(faults.isEmpty() ? unlessFailed : CheckStatus.FAILED, format, values);
        }

        CheckResult close(CheckStatus status, String format, Object... values) {
            List<String> listed = new ArrayList<>(faults);
            listed.addAll(advice);
            listed.addAll(findings);
            if (unlisted > 0) {
                listed.add("And " + unlisted + " more.");
            }
            return new CheckResult(status, String.format(Locale.ROOT, format, values), figures, listed);
        }
    }
}
