package dev.compileml4j.scoring.output;

import dev.compileml4j.data.write.CsvBuffer;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.data.write.OutputHeader;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Unusual;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ReasonText;
import dev.compileml4j.scoring.output.DecisionColumns.Column;
import dev.compileml4j.scoring.output.DecisionColumns.Medium;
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
    private final Column[] beforeKept;
    private final List<KeptColumn> kept;
    /** The lists of names follow the kept columns, so that those have the same places whichever artifact decides. */
    private final Column[] afterKept;

    private final String header;
    private final int expectedRowBytes;

    CsvRenderer(Decider decider, Detail detail, List<KeptColumn> kept) {
        ArtifactContent content = Artifacts.content(decider.artifact());
        List<ReasonText> texts = content.reasonTexts();
        this.bands = encode(content.bands().labels().stream());
        this.adverseCodes = encode(texts.stream().map(ReasonText::adverseCode));
        this.favorableCodes = encode(texts.stream().map(ReasonText::favorableCode));
        this.hash = CsvBuffer.encode(decider.artifact().hash());
        DecisionColumns columns = DecisionColumns.of(decider.artifact(), Medium.CSV, detail, decider.topK());
        this.beforeKept = columns.list().stream()
                .filter(column -> column.type() != DecisionField.Type.NAMES)
                .toArray(Column[]::new);
        this.kept = kept;
        this.afterKept = columns.list().stream()
                .filter(column -> column.type() == DecisionField.Type.NAMES)
                .toArray(Column[]::new);

        List<String> own = Stream.concat(Stream.of(DecisionColumns.ROW), columns.names().stream())
                .toList();
        List<String> names = new ArrayList<>(
                OutputHeader.of(own, kept.stream().map(KeptColumn::name).toList()));
        Collections.rotate(names.subList(1 + beforeKept.length, names.size()), -afterKept.length);
        this.header = new CsvBuffer().row(names).toString();
        this.expectedRowBytes = 128
                + Stream.of(beforeKept)
                        .mapToInt(column -> column.field().isOfAReason() ? 10 : 3)
                        .sum();
    }

    private static byte[][] encode(Stream<String> texts) {
        return texts.map(CsvBuffer::encode).toArray(byte[][]::new);
    }

    @Override
    public void begin(OutputFile out) {
        out.write(header);
    }

    @Override
    public Consumer<OutputFile> render(ScoredBlock block) {
        CsvBuffer csv = new CsvBuffer(block.size() * expectedRowBytes);
        for (int row = 0; row < block.size(); row++) {
            addRow(csv, block, row);
        }
        return csv::drainTo;
    }

    private void addRow(CsvBuffer csv, ScoredBlock block, int row) {
        Batch batch = block.batch();
        csv.integer(block.index(row));
        for (Column column : beforeKept) {
            addCell(csv, batch, row, column);
        }
        for (KeptColumn column : kept) {
            column.addTo(csv, block, row);
        }
        if (afterKept.length > 0) {
            Unusual unusual = block.unusual(row);
            for (Column column : afterKept) {
                addNames(csv, column.field().namesIn(unusual));
            }
        }
        csv.endRow();
    }

    /** Reads the batch's own integers, since {@link DecisionColumns#values} would make objects for every row. */
    private void addCell(CsvBuffer csv, Batch batch, int row, Column column) {
        switch (column.field()) {
            case BAND -> csv.encoded(bands[batch.bandIndex(row)]);
            case LATENT_INT -> csv.integer(batch.latentInt(row));
            case PD -> csv.millionths(batch.pdPpm(row));
            case PD_PPM -> csv.integer(batch.pdPpm(row));
            case RAW_MICRO -> csv.integer(batch.rawMicro(row));
            case ADVERSE_CODE -> addCode(csv, adverseCodes, batch.adverseFeature(row, column.index()));
            case ADVERSE_IMPACT -> addImpact(csv, batch, row, batch.adverseFeature(row, column.index()));
            case FAVORABLE_CODE -> addCode(csv, favorableCodes, batch.favorableFeature(row, column.index()));
            case FAVORABLE_IMPACT -> addImpact(csv, batch, row, batch.favorableFeature(row, column.index()));
            case FEATURE_IMPACT -> addImpact(csv, batch, row, column.index());
            case ARTIFACT_HASH -> csv.encoded(hash);
            default -> throw new IllegalStateException("CSV has no column " + column.name());
        }
    }

    private static void addCode(CsvBuffer csv, byte[][] codes, int feature) {
        if (feature == Batch.NO_REASON) {
            csv.empty();
        } else {
            csv.encoded(codes[feature]);
        }
    }

    private static void addImpact(CsvBuffer csv, Batch batch, int row, int feature) {
        if (feature == Batch.NO_REASON) {
            csv.empty();
        } else {
            csv.integer(batch.impactInt(row, feature));
        }
    }

    private static void addNames(CsvBuffer csv, List<String> names) {
        if (names.isEmpty()) {
            csv.empty();
        } else {
            csv.text(String.join(DecisionColumns.NAME_SEPARATOR, names));
        }
    }
}
