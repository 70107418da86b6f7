package dev.compileml4j.governance.fairness;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.model.design.ProtectedBasis;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Screens the inputs as proxies of the group column, and of each prohibited column that the table has. */
public final class ProxyScreens implements ScanCollector {
    /** Single years of age are too small to be groups. */
    private static final GroupRanges AGES = new GroupRanges(List.of(25.0, 40.0, (double) AgeProof.ELDER_AGE));

    private final Map<Integer, ProxyCollector> byColumn = new LinkedHashMap<>();
    private final List<String> absent = new ArrayList<>();
    private final double threshold;

    public ProxyScreens(EvidenceScan scan, Optional<GroupCollector> groups, double threshold) {
        this.threshold = threshold;
        groups.map(GroupCollector::labels)
                .ifPresent(labels -> byColumn.put(labels.column(), new ProxyCollector(scan, labels)));
        for (String name : scan.provenance().recipe().prohibited()) {
            Optional<GroupRanges> ranges = Optional.of(AGES).filter(ages -> ProtectedBasis.isPlainlyAge(name));
            scan.table()
                    .header()
                    .find(name)
                    .ifPresentOrElse(
                            found -> byColumn.computeIfAbsent(
                                    found,
                                    column ->
                                            new ProxyCollector(scan, new GroupLabels(scan, column, ranges, List.of()))),
                            () -> absent.add(name));
        }
    }

    @Override
    public void add(ScoredBlock block) {
        byColumn.values().forEach(collector -> collector.add(block));
    }

    /** The group column's first. */
    public List<ProxyRanking> finish() {
        return byColumn.values().stream()
                .filter(collector -> collector.obstacle().isEmpty())
                .map(collector -> collector.finish(threshold))
                .toList();
    }

    /** The prohibited columns that the table lacks. */
    public List<String> absentColumns() {
        return List.copyOf(absent);
    }

    /** Why a column that the table has was not screened. */
    public List<Problem> warnings() {
        return byColumn.values().stream()
                .flatMap(collector -> collector.obstacle().stream())
                .toList();
    }
}
