package dev.compileml4j.governance.change;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The records that no other beats with both a lower old score and a higher new one. Whatever rises with the new score and falls
 * with the old is greatest at one of them, so they give its exact maximum.
 */
final class Frontier {
    private static final long MOST_POINTS_IN_A_STEP = 250_000;
    private static final long MOST_POINTS = 1_500_000;
    private static final Comparator<Point> OLD_UP_NEW_DOWN = Comparator.<Point>comparingLong(
                    point -> point.raw.oldMicro())
            .thenComparingLong(point -> -point.raw.newMicro());

    /** The sums so far, with the combination that was chosen in the latest group of columns. */
    private record Point(
            RawPair raw, int combination, @Nullable Point before) {}

    private final JointScores scores;
    private final List<int[]> groups;
    private final List<Point> points;

    private Frontier(JointScores scores, List<int[]> groups, List<Point> points) {
        this.scores = scores;
        this.groups = groups;
        this.points = points;
    }

    /** Empty if there are too many such records, or too many combinations among the columns that pairs tie together. */
    static Optional<Frontier> of(JointScores scores) {
        List<int[]> groups = tiedGroups(scores);
        if (groups.stream().anyMatch(group -> combinations(scores, group) > MOST_POINTS_IN_A_STEP)) {
            return Optional.empty();
        }
        List<Point> points = List.of(new Point(new RawPair(scores.oldBase, scores.newBase), 0, null));
        long made = 0;
        for (int[] group : groups) {
            List<Point> options = unbeaten(options(scores, group));
            long sums = (long) points.size() * options.size();
            made += sums + combinations(scores, group);
            if (sums > MOST_POINTS_IN_A_STEP || made > MOST_POINTS) {
                return Optional.empty();
            }
            List<Point> next = new ArrayList<>();
            for (Point option : options) {
                points.forEach(point -> next.add(new Point(point.raw.plus(option.raw), option.combination, point)));
            }
            points = unbeaten(next);
        }
        return Optional.of(new Frontier(scores, groups, points));
    }

    /** The cells of a record that rises most. */
    int[] best(Rise rise) {
        Point point = Collections.max(points, Comparator.comparingDouble(one -> rise.of(one.raw)));
        int[] cells = new int[scores.columns()];
        for (int group = groups.size() - 1; group >= 0; group--) {
            choose(scores, groups.get(group), point.combination, cells);
            point = Objects.requireNonNull(point.before);
        }
        return cells;
    }

    private static List<int[]> tiedGroups(JointScores scores) {
        List<int[]> groups = new ArrayList<>();
        BitSet placed = new BitSet();
        for (int start = 0; start < scores.columns(); start = placed.nextClearBit(start)) {
            List<Integer> group = new ArrayList<>(List.of(start));
            placed.set(start);
            for (int at = 0; at < group.size(); at++) {
                for (JointGrid grid : scores.gridsOf(group.get(at))) {
                    for (int column :
                            new int[] {grid.rows().column(), grid.columns().column()}) {
                        if (!placed.get(column)) {
                            placed.set(column);
                            group.add(column);
                        }
                    }
                }
            }
            groups.add(group.stream().mapToInt(Integer::intValue).toArray());
        }
        return groups;
    }

    /** Stops counting just past the limit. */
    private static long combinations(JointScores scores, int[] group) {
        return IntStream.of(group)
                .mapToLong(scores::cells)
                .reduce(1, (all, cells) -> Math.min(MOST_POINTS_IN_A_STEP + 1, all * cells));
    }

    private static List<Point> options(JointScores scores, int[] group) {
        List<JointGrid> grids = IntStream.of(group)
                .boxed()
                .flatMap(column -> scores.gridsOf(column).stream()
                        .filter(grid -> grid.rows().column() == column))
                .toList();
        int[] cells = new int[scores.columns()];
        List<Point> options = new ArrayList<>();
        long count = combinations(scores, group);
        for (int combination = 0; combination < count; combination++) {
            choose(scores, group, combination, cells);
            options.add(new Point(scores.part(cells, group, grids), combination, null));
        }
        return options;
    }

    private static void choose(JointScores scores, int[] group, int combination, int[] cells) {
        int rest = combination;
        for (int column : group) {
            cells[column] = rest % scores.cells(column);
            rest /= scores.cells(column);
        }
    }

    private static List<Point> unbeaten(List<Point> all) {
        all.sort(OLD_UP_NEW_DOWN);
        List<Point> kept = new ArrayList<>();
        for (Point point : all) {
            if (kept.isEmpty()
                    || point.raw.newMicro() > kept.get(kept.size() - 1).raw.newMicro()) {
                kept.add(point);
            }
        }
        return kept;
    }
}
