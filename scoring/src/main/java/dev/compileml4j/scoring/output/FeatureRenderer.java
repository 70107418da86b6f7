package dev.compileml4j.scoring.output;

import dev.compileml4j.data.write.CsvBuffer;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.data.write.OutputHeader;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** One line of numeric features a record, each in the shortest digits that read back as the same double. */
record FeatureRenderer(List<String> features, List<KeptColumn> kept) implements Renderer {
    @Override
    public void begin(OutputFile out) {
        new CsvBuffer()
                .row(OutputHeader.of(
                        features, kept.stream().map(KeptColumn::name).toList()))
                .drainTo(out);
    }

    @Override
    public Consumer<OutputFile> render(ScoredBlock block) {
        CsvBuffer csv = new CsvBuffer(block.size() * (8 * features.size() + 1));
        for (int row = 0; row < block.size(); row++) {
            addRow(csv, block, row);
        }
        return csv::drainTo;
    }

    private void addRow(CsvBuffer csv, ScoredBlock block, int row) {
        // Readers skip a line with nothing in it, and the record would be lost.
        boolean allMissing = IntStream.range(0, features.size()).allMatch(j -> Double.isNaN(block.feature(row, j)));
        for (int feature = 0; feature < features.size(); feature++) {
            double value = block.feature(row, feature);
            if (value == (int) value) {
                csv.integer((int) value);
            } else if (Double.isNaN(value) && !allMissing) {
                csv.empty();
            } else {
                csv.verbatim(ShortestDouble.toString(value));
            }
        }
        kept.forEach(column -> column.addTo(csv, block, row));
        csv.endRow();
    }
}
