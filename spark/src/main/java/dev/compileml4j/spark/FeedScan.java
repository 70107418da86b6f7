package dev.compileml4j.spark;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.BadRows;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.scan.Binding;
import dev.compileml4j.scoring.scan.FeedCheck;
import dev.compileml4j.scoring.scan.FeedCounts;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;

/**
 * A pass that reads every row's inputs, decides nothing, and judges the whole table as {@code score} does. It is an
 * action of its own because Spark counts a task exactly once only there, and not in a transformation that it may repeat.
 *
 * @param rows those that can be decided
 */
record FeedScan(long rows, long rejected, List<Problem> warnings) {
    /** Counts the rows of one partition, on an executor. */
    @FunctionalInterface
    interface PartReader<T> extends Serializable {
        void read(Iterator<T> items, PartitionCounts counts) throws IOException;
    }

    /** @throws TableException for a bad row that is not set aside, if every row is bad, or for a broken feed */
    static <T> FeedScan run(TaskSettings settings, Header header, JavaRDD<T> items, PartReader<T> reader) {
        Artifact artifact = settings.artifact().decider().artifact();
        FeedCheck check = new FeedCheck(artifact, header, settings.rules().acceptedShift());
        List<PartitionCounts> parts = count(settings, new FeedCounts(check), items, reader);

        Optional<Problem> firstFault = parts.stream()
                .flatMap(part -> Stream.ofNullable(part.firstFault))
                .findFirst();
        if (firstFault.isPresent() && !settings.rules().keepsRejects()) {
            throw new TableException(firstFault.get());
        }
        FeedCounts counts = new FeedCounts(check);
        List<Problem> warnings = new ArrayList<>();
        for (PartitionCounts part : parts) {
            counts.add(part.counts);
            warnings.addAll(part.notes);
        }
        long rejected = parts.stream().mapToLong(part -> part.rejected).sum();
        firstFault.ifPresent(fault -> warnings.add(BadRows.outcome(header.table(), fault, rejected, counts.rows())));
        check.requireSound(counts);
        warnings.addAll(check.warnings(counts));
        return new FeedScan(counts.rows(), rejected, List.copyOf(warnings));
    }

    /**
     * Spark sends each task its own copy of {@code empty}. The counts come back in an accumulator, since a task's
     * result may go through Kryo, which cannot write a Java record on Spark 3.
     */
    private static <T> List<PartitionCounts> count(
            TaskSettings settings, FeedCounts empty, JavaRDD<T> items, PartReader<T> reader) {
        CollectionAccumulator<PartitionCounts> gathered = items.context().collectionAccumulator();
        items.foreachPartition(partition -> {
            PartitionCounts counts = new PartitionCounts(settings, empty);
            reader.read(partition, counts);
            gathered.add(counts);
        });
        List<PartitionCounts> parts = gathered.value().stream()
                .sorted(Comparator.comparingInt(part -> part.partition))
                .toList();
        if (parts.size() != items.getNumPartitions()) {
            throw new IllegalStateException(parts.size() + " counts for " + items.getNumPartitions() + " partitions");
        }
        return parts;
    }

    /** What one task met in its rows. It travels back to the driver. */
    static final class PartitionCounts implements Serializable {
        private static final long serialVersionUID = 1L;

        private final int partition = TaskContext.getPartitionId();
        private final FeedCounts counts;
        private final boolean keepsRejects;
        private final ArrayList<Problem> notes = new ArrayList<>();
        private final transient double[] features;
        private final transient Reading[] readings;
        private long rejected;
        private @Nullable Problem firstFault;

        private PartitionCounts(TaskSettings settings, FeedCounts empty) {
            Features contract = settings.features();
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
    }
}
