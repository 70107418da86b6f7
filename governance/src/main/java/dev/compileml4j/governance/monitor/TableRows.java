package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.monitor.SourceFacts.InputRates;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.stats.binning.LabelBuckets;
import dev.compileml4j.stats.inference.Proportion;
import dev.compileml4j.stats.inference.WeightSum;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Hands on the rows of a table's scan, and counts what is asked only of the table as a whole. */
final class TableRows implements ScanCollector {
    private final EvidenceScan scan;
    private final Features features;
    private final Consumer<MonitoredRow> rows;
    private final List<BucketedColumn> bucketed = new ArrayList<>();
    private final List<BaselineRank> ranks;
    private final List<Map<Reading, WeightSum>> oddities = new ArrayList<>();
    private final double[] baseline;
    private WeightSum all = WeightSum.NONE;

    private record BucketedColumn(LabelBuckets buckets, int column) {
        void recode(double[] values, Records cells, int row) {
            int feature = buckets.category().feature();
            if (buckets.takes(values[feature])) {
                values[feature] = buckets.category() instanceof Input.TextCategory
                        ? buckets.codeOf(cells.text(row, column))
                        : buckets.codeOf(cells.numberOrNaN(row, column));
            }
        }
    }

    /** Buckets need the labels themselves, which a table of features lacks. */
    TableRows(EvidenceScan scan, List<LabelBuckets> buckets, Consumer<MonitoredRow> rows) {
        this.scan = scan;
        this.rows = rows;
        features = scan.content().features();
        baseline = features.baseline().stream().mapToDouble(Double::doubleValue).toArray();
        ranks = features.names().stream().map(name -> new BaselineRank()).toList();
        features.inputs().forEach(input -> oddities.add(new EnumMap<>(Reading.class)));
        Header header = scan.table().header();
        buckets.stream()
                .filter(each -> each.count() > 0)
                .forEach(each -> bucketed.add(
                        new BucketedColumn(each, header.require(each.category().column(), "the artifact"))));
    }

    @Override
    public void add(ScoredBlock block) {
        long[] halfMicro = new long[baseline.length];
        double[] values = new double[baseline.length];
        for (int row = 0; row < block.size(); row++) {
            double weight = scan.weight(block, row);
            if (weight > 0) {
                countOddities(block, row, weight);
                rows.accept(read(block, row, weight, halfMicro, values));
            }
        }
    }

    private MonitoredRow read(ScoredBlock block, int row, double weight, long[] halfMicro, double[] values) {
        Batch batch = block.batch();
        for (int feature = 0; feature < values.length; feature++) {
            halfMicro[feature] = batch.impactHalfMicro(row, feature);
            values[feature] = block.feature(row, feature);
            ranks.get(feature).add(values[feature], baseline[feature], weight);
        }
        bucketed.forEach(column -> column.recode(values, block.records(), block.recordRow(row)));
        return new MonitoredRow(
                batch.rawMicro(row),
                batch.latentInt(row),
                batch.bandIndex(row),
                batch.pdPpm(row),
                halfMicro,
                values,
                scan.outcome(block, row),
                weight,
                block.records(),
                block.recordRow(row));
    }

    private void countOddities(ScoredBlock block, int row, double weight) {
        all = all.plus(weight);
        for (int input = 0; input < oddities.size(); input++) {
            Reading reading = block.reading(row, input);
            if (reading != Reading.PRESENT) {
                oddities.get(input).merge(reading, WeightSum.NONE.plus(weight), WeightSum::plus);
            }
        }
    }

    SourceFacts facts(ScanEvidence evidence) {
        evidence.requireRows("there are no rows to compare. Check the extract");
        return new SourceFacts(
                scan.readsLog() ? RowSource.LOG : RowSource.TABLE,
                evidence.weightColumn(),
                true,
                ranks.stream().map(BaselineRank::share).toList(),
                oddities.stream()
                        .map(found -> new InputRates(
                                share(found, Reading.MISSING),
                                share(found, Reading.UNSEEN),
                                share(found, Reading.OUT_OF_RANGE)))
                        .toList(),
                evidence.broken(),
                List.of(),
                evidence.warnings());
    }

    private Proportion share(Map<Reading, WeightSum> found, Reading reading) {
        WeightSum part = found.getOrDefault(reading, WeightSum.NONE);
        WeightSum rest = part.rows() == all.rows()
                ? WeightSum.NONE
                : new WeightSum(
                        all.rows() - part.rows(),
                        all.weight() - part.weight(),
                        all.squaredWeight() - part.squaredWeight());
        return Proportion.of(part, rest);
    }
}
