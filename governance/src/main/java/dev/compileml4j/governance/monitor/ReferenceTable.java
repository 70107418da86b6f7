package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.block.Header;
import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.stats.binning.LabelBuckets;
import dev.compileml4j.stats.binning.StabilityBins;
import dev.compileml4j.stats.binning.ValueCounts;
import dev.compileml4j.stats.sample.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Collects the scan of a reference table, whose values decide each feature's bins. */
final class ReferenceTable implements ScanCollector {
    private static final int BUCKETS = 512;

    private final FeatureWords words;
    private final SliceSums.Layout layout;
    private final Map<Integer, LabelBuckets> buckets = new TreeMap<>();
    private final Segments segments;
    private final Part whole;
    private final Map<String, Part> bySegment = new HashMap<>();
    private final TableRows rows;

    private final class Part {
        final SliceSums sums = new SliceSums(layout);
        final List<ValueCounts> values = IntStream.range(
                        0, layout.content().features().count())
                .mapToObj(feature -> new ValueCounts(
                        bucketsOf(feature).map(LabelBuckets::codes).orElse(0)))
                .toList();

        void add(MonitoredRow row) {
            sums.add(row);
            for (int feature = 0; feature < values.size(); feature++) {
                values.get(feature).add(row.values()[feature], 1, row.weight());
            }
        }

        PopulationProfile profile(List<PsiBins> bins) {
            return sums.profile(IntStream.range(0, bins.size())
                    .mapToObj(feature -> bins.get(feature).cells().tally(values.get(feature)))
                    .toList());
        }
    }

    /** The current rows have labels if they are records, whose rare labels can be told apart. */
    ReferenceTable(EvidenceScan scan, Optional<ApprovalLine> line, MonitorSettings settings, boolean currentHasLabels) {
        words = new FeatureWords(scan.content().features());
        layout = new SliceSums.Layout(scan.decider(), line, List.of());
        boolean labels = currentHasLabels && !scan.source().holdsEncodedFeatures();
        for (Input input : scan.content().features().inputs()) {
            if (input instanceof Input.Category category) {
                buckets.put(input.feature(), new LabelBuckets(category, labels && category.pooled() ? BUCKETS : 0));
            }
        }
        Header header = scan.table().header();
        segments = new Segments(
                header,
                settings.segmentColumn().filter(name -> header.find(name).isPresent()));
        whole = new Part();
        rows = new TableRows(scan, List.copyOf(buckets.values()), this::add);
    }

    private Optional<LabelBuckets> bucketsOf(int feature) {
        return Optional.ofNullable(buckets.get(feature));
    }

    @Override
    public void add(ScoredBlock block) {
        rows.add(block);
    }

    private void add(MonitoredRow row) {
        whole.add(row);
        if (segments.exist()) {
            bySegment.computeIfAbsent(segments.keyOf(row), key -> new Part()).add(row);
        }
    }

    ReferencePopulation finish(ScanEvidence evidence) {
        SourceFacts facts = rows.facts(evidence);
        List<PsiBins> bins =
                IntStream.range(0, whole.values.size()).mapToObj(this::bins).toList();
        Map<String, PopulationProfile> profiles = new HashMap<>();
        bySegment.forEach((key, part) -> {
            if (part.sums.rows() >= Column.FEWEST_ROWS_OF_A_LABEL) {
                profiles.put(key, part.profile(bins));
            }
        });
        // The current table's scan needs the room.
        bySegment.clear();
        return new ReferencePopulation(facts, whole.profile(bins), profiles, bins);
    }

    private PsiBins bins(int feature) {
        StabilityBins cells = bucketsOf(feature)
                .map(category -> StabilityBins.ofCodes(IntStream.range(0, category.codes())))
                .orElseGet(() -> StabilityBins.ofNumber(whole.values.get(feature), 1));
        return PsiBins.of(words, feature, cells, bucketsOf(feature));
    }
}
