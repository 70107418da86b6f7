package dev.compileml4j.governance.backtest;

import dev.compileml4j.governance.cutoffs.RowExposures;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.stats.grades.Concentration;
import java.util.Optional;

/** Gathers what the back-tests need beyond the scan's own counts by band. */
public final class BacktestCollector implements ScanCollector {
    private final EvidenceScan scan;
    private final BacktestSettings settings;
    private final Optional<RowExposures> exposures;
    private final double[] exposureByGrade;
    private final Optional<CustomerJoin> join;

    /** With a later table and an identifier, the customers are followed into it. Its scan must run second. */
    public BacktestCollector(EvidenceScan scan, Optional<EvidenceScan> later, BacktestSettings settings) {
        this.scan = scan;
        this.settings = settings;
        scan.requireOutcomes();
        exposures = settings.exposureColumn().map(name -> new RowExposures(scan.table(), name));
        exposureByGrade = new double[scan.content().bands().labels().size()];
        join = later.flatMap(end -> settings.idColumn().map(column -> new CustomerJoin(scan, end, column)));
        join.ifPresent(customers -> later.orElseThrow().carry(customers::addAtEnd));
    }

    @Override
    public void add(ScoredBlock block) {
        join.ifPresent(customers -> customers.addAtStart(block));
        exposures.ifPresent(amounts -> {
            for (int row = 0; row < block.size(); row++) {
                exposureByGrade[block.batch().bandIndex(row)] +=
                        scan.weight(block, row) * amounts.next(block.records(), block.recordRow(row));
            }
        });
    }

    public GradeTests finish(ScanEvidence evidence, Development development) {
        evidence.requireRows("has no rows to test the grades on. Check how they were selected");
        return new GradeTests(
                scan.content().bands().labels(),
                evidence.bands().byBand(),
                evidence.bands().calibration(),
                development.withStatedAuc(settings.developmentAuc()),
                exposures.map(unused -> Concentration.of(exposureByGrade)),
                join.map(CustomerJoin::finish),
                evidence.weightColumn(),
                settings.significance());
    }
}
