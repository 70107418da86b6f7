package dev.compileml4j.governance.validate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** How one check ended, with what it measured and what it found at fault. */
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

    /** Gathers figures and findings, until the check closes it with a status. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
    static final class Builder {
        private static final int MOST_FINDINGS = 50;

        private final Map<String, Double> figures = new LinkedHashMap<>();
        private final List<String> findings = new ArrayList<>();
        private long unlisted;

        /** A figure that is not defined is left out. */
        Builder figure(String name, double value) {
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

        CheckResult close(CheckStatus status, String format, Object... values) {
            List<String> listed = new ArrayList<>(findings);
            if (unlisted > 0) {
                listed.add("And " + unlisted + " more.");
            }
            return new CheckResult(status, String.format(Locale.ROOT, format, values), figures, listed);
        }
    }
}
