package dev.compileml4j.governance.change;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Two artifacts' raw scores as sums over the same cells. A record is one cell of each column, in any combination. */
final class JointScores {
    final long oldBase;
    final long newBase;
    final long[][] oldMicro;
    final long[][] newMicro;
    final List<JointGrid> grids;
    private final List<List<JointGrid>> gridsOfColumn = new ArrayList<>();

    /** The arrays go by column, and then by cell. */
    JointScores(long oldBase, long newBase, long[][] oldMicro, long[][] newMicro, List<JointGrid> grids) {
        this.oldBase = oldBase;
        this.newBase = newBase;
        this.oldMicro = oldMicro;
        this.newMicro = newMicro;
        this.grids = grids;
        IntStream.range(0, columns()).forEach(column -> gridsOfColumn.add(new ArrayList<>()));
        for (JointGrid grid : grids) {
            gridsOfColumn.get(grid.rows().column()).add(grid);
            gridsOfColumn.get(grid.columns().column()).add(grid);
        }
    }

    /** A fall from the old to the new is a rise in these. */
    JointScores swapped() {
        return new JointScores(
                newBase,
                oldBase,
                newMicro,
                oldMicro,
                grids.stream().map(JointGrid::swapped).toList());
    }

    int columns() {
        return oldMicro.length;
    }

    int cells(int column) {
        return oldMicro[column].length;
    }

    List<JointGrid> gridsOf(int column) {
        return gridsOfColumn.get(column);
    }

    RawPair of(int[] cells) {
        return new RawPair(oldBase, newBase)
                .plus(part(cells, IntStream.range(0, columns()).toArray(), grids));
    }

    /** What some columns' tables and some grids add for a record. */
    RawPair part(int[] cells, int[] columns, List<JointGrid> among) {
        long was = 0;
        long now = 0;
        for (int column : columns) {
            was += oldMicro[column][cells[column]];
            now += newMicro[column][cells[column]];
        }
        for (JointGrid grid : among) {
            int row = grid.rows().classOf(cells);
            int column = grid.columns().classOf(cells);
            was += grid.oldMicro()[row][column];
            now += grid.newMicro()[row][column];
        }
        return new RawPair(was, now);
    }

    /** Every old raw score is the old base plus a multiple of this, as it is of a point on a card of whole points. */
    long oldStep() {
        long step = 0;
        for (long[] entries : oldEntries().flatMap(Stream::of).toList()) {
            for (long entry : entries) {
                long other = Math.abs(entry);
                while (other != 0) {
                    long rest = step % other;
                    step = other;
                    other = rest;
                }
            }
        }
        return Math.max(1, step);
    }

    /** No sum of the old artifact's entries is larger than this. */
    double oldMagnitude() {
        Stream<long[][]> terms = Stream.concat(
                Stream.of(oldMicro).map(table -> new long[][] {table}),
                grids.stream().map(JointGrid::oldMicro));
        return Math.abs((double) oldBase)
                + terms.mapToDouble(term -> (double) Stream.of(term)
                                .flatMapToLong(LongStream::of)
                                .map(Math::abs)
                                .max()
                                .orElse(0))
                        .sum();
    }

    private Stream<long[][]> oldEntries() {
        return Stream.concat(Stream.<long[][]>of(oldMicro), grids.stream().map(JointGrid::oldMicro));
    }
}
