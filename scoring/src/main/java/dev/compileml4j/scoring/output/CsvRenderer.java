package dev.compileml4j.scoring.output;

import dev.compileml4j.data.write.CsvBuffer;
import dev.compileml4j.data.write.CsvCell;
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
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One line a decision. Every text but the kept cells is encoded once, so a row costs only copies and digits. */
final class CsvRenderer implements Renderer {
    private static final int LARGEST_KEPT_BYTES = 1 << 20;

    private final CsvCell[] bands;
    private final ReasonCells adverse;
    private final ReasonCells favorable;
    private final CsvCell hash;
    private final boolean hasPoints;
    private final int ranks;
    private final int impacts;
    private final List<KeptColumn> kept;
    private final List<DecisionField> lists;
    private final Optional<PolicyCells> policy;
    private final String header;

    /** Buffers that were written out. Using one again saves clearing and fetching fresh memory. */
    private final Queue<CsvBuffer> idle = new ConcurrentLinkedQueue<>();

    CsvRenderer(Decider decider, Detail detail, List<KeptColumn> kept) {
        ArtifactContent content = Artifacts.content(decider.artifact());
        List<ReasonText> texts = content.reasonTexts();
        this.bands = content.bands().labels().stream().map(CsvCell::of).toArray(CsvCell[]::new);
        this.hash = CsvCell.of(decider.artifact().hash());
        DecisionColumns columns = DecisionColumns.of(decider.artifact(), Medium.CSV, detail, decider.topK());
        List<DecisionField> fields = columns.list().stream().map(Column::field).toList();
        this.hasPoints = fields.contains(DecisionField.POINTS);
        this.ranks = Collections.frequency(fields, DecisionField.ADVERSE_CODE);
        this.adverse = new ReasonCells(texts.stream().map(ReasonText::adverseCode), true, ranks);
        this.favorable = new ReasonCells(texts.stream().map(ReasonText::favorableCode), false, ranks);
        this.impacts = Collections.frequency(fields, DecisionField.FEATURE_IMPACT);
        this.kept = kept;
        this.lists = fields.stream()
                .filter(field -> field.type() == DecisionField.Type.NAMES)
                .toList();
        int noticeRanks = Collections.frequency(fields, DecisionField.NOTICE_CODE);
        this.policy = content.policy().map(rules -> new PolicyCells(rules, noticeRanks));

        List<String> own = Stream.concat(Stream.of(DecisionColumns.ROW), columns.names().stream())
                .toList();
        List<String> names = new ArrayList<>(
                OutputHeader.of(own, kept.stream().map(KeptColumn::name).toList()));
        // The lists and the policy follow the kept columns, so that those have the same places whichever artifact
        // decides.
        int last = lists.size()
                + (int) fields.stream().filter(DecisionField::isOfThePolicy).count();
        Collections.rotate(names.subList(own.size() - last, names.size()), -last);
        this.header = new CsvBuffer().row(names).toString();
    }

    @Override
    public void begin(OutputFile out) {
        out.write(header);
    }

    @Override
    public Consumer<OutputFile> render(ScoredBlock block) {
        int expectedRowBytes = 128
                + 40 * ranks
                + 3 * impacts
                + policy.map(PolicyCells::expectedBytes).orElse(0);
        CsvBuffer used = idle.poll();
        CsvBuffer csv = used != null ? used : new CsvBuffer(block.size() * expectedRowBytes);
        for (int row = 0; row < block.size(); row++) {
            addRow(csv, block, row);
        }
        return out -> {
            csv.drainTo(out);
            if (csv.capacity() <= LARGEST_KEPT_BYTES) {
                idle.add(csv);
            }
        };
    }

    /** The cells are written in a straight line, since choosing by each column's field makes scoring a table slower. */
    private void addRow(CsvBuffer csv, ScoredBlock block, int row) {
        Batch batch = block.batch();
        csv.integer(block.index(row))
                .cell(bands[batch.bandIndex(row)])
                .integer(batch.latentInt(row))
                .millionths(batch.pdPpm(row))
                .integer(batch.pdPpm(row))
                .integer(batch.rawMicro(row));
        if (hasPoints) {
            csv.integer(batch.points(row));
        }
        if (ranks > 0) {
            adverse.addTo(csv, batch, row);
            favorable.addTo(csv, batch, row);
        }
        for (int feature = 0; feature < impacts; feature++) {
            csv.integer(batch.impactInt(row, feature));
        }
        csv.cell(hash);
        for (KeptColumn column : kept) {
            column.addTo(csv, block, row);
        }
        if (!lists.isEmpty()) {
            Unusual unusual = block.unusual(row);
            for (DecisionField list : lists) {
                addNames(csv, list.namesIn(unusual));
            }
        }
        if (policy.isPresent()) {
            policy.get().addTo(csv, batch, row);
        }
        csv.endRow();
    }

    private static void addNames(CsvBuffer csv, List<String> names) {
        if (names.isEmpty()) {
            csv.empty();
        } else {
            csv.text(String.join(DecisionColumns.NAME_SEPARATOR, names));
        }
    }
}
