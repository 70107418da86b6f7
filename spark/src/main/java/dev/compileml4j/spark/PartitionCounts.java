package dev.compileml4j.spark;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.scan.Binding;
import dev.compileml4j.scoring.scan.FeedCounts;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one task of a {@link FeedScan} met in its rows. It travels back to the driver. */
final class PartitionCounts implements Serializable {
    private static final long serialVersionUID = 1L;

    private final int part;
    private final FeedCounts counts;
    private final boolean keepsRejects;
    private final ArrayList<Problem> notes = new ArrayList<>();
    private final transient double[] features;
    private final transient Reading[] readings;
    private long rejected;
    private @Nullable Problem firstFault;

    PartitionCounts(int part, TaskSettings settings, FeedCounts empty) {
        Features contract = settings.features();
        this.part = part;
        this.counts = empty;
        this.keepsRejects = settings.rules().keepsRejects();
        this.features = new double[contract.count()];
        this.readings = new Reading[contract.inputs().size()];
    }

    /** Whether more rows could still change the result. */
    boolean wantsMore() {
        return keepsRejects || firstFault == null;
    }

    void add(Binding binding, Records records) {
        for (int row = 0; row < records.size() && wantsMore(); row++) {
            try {
                binding.read(records, row, features, readings, 0);
                counts.add(binding, records, row, features, readings, 0);
            } catch (BadRowException e) {
                firstFault = firstFault == null ? e.problem() : firstFault;
                rejected++;
            }
        }
    }

    /** For a part that is a file, once it has been read. */
    void endFile(String name, List<Problem> readersNotes) {
        counts.placeIn(name);
        notes.addAll(readersNotes);
    }

    int part() {
        return part;
    }

    FeedCounts counts() {
        return counts;
    }

    long rejected() {
        return rejected;
    }

    Optional<Problem> firstFault() {
        return Optional.ofNullable(firstFault);
    }

    List<Problem> notes() {
        return notes;
    }
}
