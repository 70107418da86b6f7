package dev.compileml4j.governance.audit;

import dev.compileml4j.data.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Holds back what is wrong with the lines of a chained log. A break in the chain is understood only from later lines,
 * and so each line is still reported once, and in the log's order.
 */
final class LineFindings {
    /** Bounds the memory. Past it the earliest lines are reported, and one may then come up a second time. */
    private static final int MOST_HELD = 10_000;

    private static final class Held {
        final LinePlace place;
        final List<String> problems = new ArrayList<>();
        boolean breaksChain;

        Held(LinePlace place) {
            this.place = place;
        }
    }

    private final TreeMap<Long, Held> byPosition = new TreeMap<>();
    private final Function<Sentence.Mention, String> naming;
    private final BiConsumer<LinePlace, List<String>> report;

    LineFindings(Function<Sentence.Mention, String> naming, BiConsumer<LinePlace, List<String>> report) {
        this.naming = naming;
        this.report = report;
    }

    void add(LinePlace place, List<String> problems) {
        at(place).problems.addAll(problems);
    }

    /** What was done to the line itself. It is said first, and only the first account of it is kept. */
    void addCause(LinePlace place, String cause) {
        Held line = at(place);
        if (!line.breaksChain) {
            line.breaksChain = true;
            line.problems.add(0, cause);
        }
    }

    /** What is missing or amiss next to the line. */
    void addGap(LinePlace place, Sentence gap) {
        at(place).problems.add(gap.text(naming));
    }

    private Held at(LinePlace place) {
        if (byPosition.size() >= MOST_HELD && !byPosition.containsKey(place.position())) {
            reportFirst();
        }
        return byPosition.computeIfAbsent(place.position(), position -> new Held(place));
    }

    void reportAll() {
        while (!byPosition.isEmpty()) {
            reportFirst();
        }
    }

    private void reportFirst() {
        Held line = Objects.requireNonNull(byPosition.remove(byPosition.firstKey()));
        report.accept(line.place, List.copyOf(line.problems));
    }
}
