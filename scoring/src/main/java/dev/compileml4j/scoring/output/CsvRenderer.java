package dev.compileml4j.scoring.output;

import dev.compileml4j.data.write.CsvBuffer;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.data.write.OutputHeader;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Unusual;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Payload;
import dev.compileml4j.runtime.spec.ReasonText;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One line a decision. Every text but the kept cells is encoded once, so a row costs only copies and digits. */
final class CsvRenderer implements Renderer {
    private final byte[][] bands;
    private final byte[][] adverseCodes;
    private final byte[][] favorableCodes;
    private final byte[] hash;
    private final int ranks;
    private final List<String> contributors;
    private final List<KeptColumn> kept;
    private final boolean listsUnusual;
    private final String header;

    CsvRenderer(Decider decider, Detail detail, List<KeptColumn> kept) {
        ArtifactContent content = ArtifactContent.of(decider.artifact());
        List<ReasonText> texts = content.reasonTexts();
        this.bands = encode(content.bands().labels().stream());
        this.adverseCodes = encode(texts.stream().map(ReasonText::adverseCode));
        this.favorableCodes = encode(texts.stream().map(ReasonText::favorableCode));
        this.hash = CsvBuffer.encode(decider.artifact().hash());
        DecisionColumns columns = DecisionColumns.of(decider, detail);
        this.ranks = columns.ranks();
        this.contributors = columns.contributors();
        this.kept = kept;
        this.listsUnusual = content.features().recordsTraining();
        this.header = new CsvBuffer().row(columnNames(columns)).toString();
    }

    private static byte[][] encode(Stream<String> texts) {
        return texts.map(CsvBuffer::encode).toArray(byte[][]::new);
    }

    private List<String> columnNames(DecisionColumns columns) {
        List<String> names = new ArrayList<>(List.of("row"));
        columns.list().forEach(column -> names.add(column.name()));
        List<String> last = listsUnusual ? List.of(Payload.MISSING, Payload.UNSEEN, Payload.OUT_OF_RANGE) : List.of();
        names.addAll(last);
        List<String> header = new ArrayList<>(
                OutputHeader.of(names, kept.stream().map(KeptColumn::name).toList()));
        // The lists follow the kept columns, so that those have the same places whichever artifact decides.
        Collections.rotate(header.subList(names.size() - last.size(), header.size()), -last.size());
        return header;
    }

    @Override
    public void begin(OutputFile out) {
        out.write(header);
    }

    @Override
    public Consumer<OutputFile> render(ScoredBlock block) {
        int expectedRowBytes = 128 + 40 * ranks + 3 * contributors.size();
        CsvBuffer csv = new CsvBuffer(block.size() * expectedRowBytes);
        for (int row = 0; row < block.size(); row++) {
            addRow(csv, block, row);
        }
        return csv::drainTo;
    }

    private void addRow(CsvBuffer csv, ScoredBlock block, int row) {
        Batch batch = block.batch();
        csv.integer(block.index(row))
                .encoded(bands[batch.bandIndex(row)])
                .integer(batch.latentInt(row))
                .millionths(batch.pdPpm(row))
                .integer(batch.pdPpm(row))
                .integer(batch.rawMicro(row));
        for (int rank = 0; rank < ranks; rank++) {
            addReason(csv, batch, row, batch.adverseFeature(row, rank), adverseCodes);
        }
        for (int rank = 0; rank < ranks; rank++) {
            addReason(csv, batch, row, batch.favorableFeature(row, rank), favorableCodes);
        }
        for (int feature = 0; feature < contributors.size(); feature++) {
            csv.integer(batch.impactInt(row, feature));
        }
        csv.encoded(hash);
        for (KeptColumn column : kept) {
            column.addTo(csv, block, row);
        }
        if (listsUnusual) {
            Unusual unusual = block.unusual(row);
            addNames(csv, unusual.missing());
            addNames(csv, unusual.unseen());
            addNames(csv, unusual.outOfRange());
        }
        csv.endRow();
    }

    private static void addNames(CsvBuffer csv, List<String> names) {
        if (names.isEmpty()) {
            csv.empty();
        } else {
            csv.text(String.join(";", names));
        }
    }

    private static void addReason(CsvBuffer csv, Batch batch, int row, int feature, byte[][] codes) {
        if (feature == Batch.NO_REASON) {
            csv.empty().empty();
        } else {
            csv.encoded(codes[feature]).integer(batch.impactInt(row, feature));
        }
    }
}
