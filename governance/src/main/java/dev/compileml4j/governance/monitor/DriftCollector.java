package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Collects one table's scan, and then does the rest of a comparison. A reference is read before the current rows, since it
 * decides each feature's bins. Both are open already, so that a fault in the second's header does not wait for the first.
 */
public final class DriftCollector implements ScanCollector {
    private final ScanCollector first;
    private final Function<ScanEvidence, PopulationShift> rest;

    private DriftCollector(ScanCollector first, Function<ScanEvidence, PopulationShift> rest) {
        this.first = first;
        this.rest = rest;
    }

    /** Collects the reference's scan. */
    public static DriftCollector ofReference(MonitorPlan plan, EvidenceScan reference, EvidenceScan current) {
        Header header = current.table().header();
        plan.settings().requireColumns(header);
        List<Problem> warnings = findOutcomes(plan, reference, header, current::requireOutcomes);
        ReferenceTable table = new ReferenceTable(
                reference, plan.line(), plan.settings(), !current.source().holdsEncodedFeatures());
        return new DriftCollector(table, evidence -> {
            DriftCollector later = ofCurrent(plan, table.finish(evidence), current, warnings);
            return later.finish(current.run(later));
        });
    }

    /** The same, for current rows in a log. */
    public static DriftCollector ofReference(MonitorPlan plan, EvidenceScan reference, LoggedRows log) {
        requireColumns(plan.settings(), log);
        List<Problem> warnings = findOutcomes(plan, reference, log.header(), log::requireOutcomes);
        ReferenceTable table = new ReferenceTable(reference, plan.line(), plan.settings(), false);
        return new DriftCollector(table, evidence -> compare(plan, table.finish(evidence), log, warnings));
    }

    /** Collects the current table's scan, to compare it with the record of training. */
    public static DriftCollector sinceTraining(MonitorPlan plan, EvidenceScan current) {
        current.requireOutcomes();
        boolean hasLabels = !current.source().holdsEncodedFeatures();
        return ofCurrent(plan, RecordedReference.of(plan.decider(), hasLabels), current, List.of());
    }

    /** Compares a log with the record of training, which takes no scan. */
    public static PopulationShift sinceTraining(MonitorPlan plan, LoggedRows log) {
        requireColumns(plan.settings(), log);
        log.requireOutcomes();
        return compare(plan, RecordedReference.of(plan.decider(), false), log, List.of());
    }

    private static DriftCollector ofCurrent(
            MonitorPlan plan, ReferencePopulation reference, EvidenceScan scan, List<Problem> warnings) {
        CurrentRows current = new CurrentRows(plan, reference, scan.table().header(), true);
        TableRows rows = new TableRows(scan, reference.buckets(), current);
        return new DriftCollector(rows, evidence -> current.finish(rows.facts(evidence), warnings));
    }

    private static PopulationShift compare(
            MonitorPlan plan, ReferencePopulation reference, LoggedRows log, List<Problem> warnings) {
        CurrentRows current = new CurrentRows(plan, reference, log.header(), false);
        return current.finish(log.forEach(current), warnings);
    }

    private static void requireColumns(MonitorSettings settings, LoggedRows log) {
        settings.periodColumn().ifPresent(name -> log.require(name, Setting.PERIOD_COLUMN));
        settings.segmentColumn().ifPresent(name -> log.require(name, Setting.SEGMENT_COLUMN));
    }

    /** Call it before opening either table, which would take from standard input what the other needs. */
    public static void requireSeparate(TableSource reference, TableSource current) {
        if (reference.isStandardInput() && current.isStandardInput()) {
            throw new TableException(Problem.of(
                    EvidenceCode.STANDARD_INPUT_TWICE,
                    "only one of the two tables can be standard input. Give the other as a file"));
        }
    }

    /** One of the two may lack the column, as recent applications do. */
    private static List<Problem> findOutcomes(
            MonitorPlan plan, EvidenceScan reference, Header current, Runnable requireInCurrent) {
        List<Problem> warnings = new ArrayList<>();
        plan.options().outcomeColumn().ifPresent(name -> {
            Header header = reference.table().header();
            absence(name, header, current).ifPresentOrElse(warnings::add, reference::requireOutcomes);
            absence(name, current, header).ifPresentOrElse(warnings::add, requireInCurrent);
        });
        return warnings;
    }

    private static Optional<Problem> absence(String name, Header header, Header other) {
        String absence =
                "there is no column " + Records.quote(name) + ", so calibration is given for the other table only";
        return header.find(name).isEmpty() && other.find(name).isPresent()
                ? Optional.of(header.problem(EvidenceCode.OUTCOMES_IN_ONE_TABLE, name, Sentence.of(absence)))
                : Optional.empty();
    }

    @Override
    public void add(ScoredBlock block) {
        first.add(block);
    }

    /** Reads the current rows, if it has not yet, and compares them with the reference. */
    public PopulationShift finish(ScanEvidence evidence) {
        return rest.apply(evidence);
    }
}
