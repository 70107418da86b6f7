package dev.compileml4j.server;

import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Fault;
import dev.compileml4j.runtime.Row;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The last few records that a model was sent, on which its replacement is tried. */
final class RecentRecords {
    private static final int KEPT = 16;

    private final AtomicReferenceArray<Row> rows = new AtomicReferenceArray<>(KEPT);
    private final AtomicInteger added = new AtomicInteger();

    void add(Row row) {
        rows.set(Math.floorMod(added.getAndIncrement(), KEPT), row);
    }

    /**
     * The inputs over which today's callers would newly be refused: those that a record does not name, and those at
     * fault in every record. A model that only refuses some values may be meant to.
     */
    Set<String> inputsFailing(Decider inService, Decider replacement) {
        List<List<Fault>> faults = IntStream.range(0, KEPT)
                .mapToObj(rows::get)
                .filter(Objects::nonNull)
                .filter(row -> inService.faults(row).isEmpty())
                .map(replacement::faults)
                .toList();
        boolean allFail = faults.stream().noneMatch(List::isEmpty);
        return faults.stream()
                .flatMap(List::stream)
                .filter(fault -> allFail || fault.code() == Fault.Code.ABSENT)
                .map(Fault::field)
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
