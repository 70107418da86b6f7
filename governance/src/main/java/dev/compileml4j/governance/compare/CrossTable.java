package dev.compileml4j.governance.compare;

import dev.compileml4j.runtime.Action;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where the rows of each of the champion's bands or actions go under the challenger.
 *
 * @param cells by the champion's label, and then by the challenger's
 */
public record CrossTable(List<String> from, List<String> to, List<List<RowSet>> cells) {
    private static final List<String> ACTIONS = Stream.of(Action.APPROVE, Action.REFER, Action.DECLINE)
            .map(Action::spelling)
            .toList();

    static CrossTable ofBands(PairedRows rows, Contender champion, Contender challenger) {
        return of(
                champion.bands(),
                challenger.bands(),
                RowSet.tabulate(
                        rows,
                        champion,
                        challenger,
                        champion.bands().size(),
                        champion.band(),
                        challenger.bands().size(),
                        challenger.band()));
    }

    /** Empty unless both have a policy. */
    static Optional<CrossTable> ofActions(PairedRows rows, Contender champion, Contender challenger) {
        return champion.policy()
                .flatMap(both -> challenger.policy())
                .map(both -> of(
                        ACTIONS,
                        ACTIONS,
                        RowSet.tabulate(
                                rows,
                                champion,
                                challenger,
                                ACTIONS.size(),
                                champion::action,
                                ACTIONS.size(),
                                challenger::action)));
    }

    private static CrossTable of(List<String> from, List<String> to, RowSet.Sums[][] sums) {
        double all = Stream.of(sums)
                .flatMap(Stream::of)
                .mapToDouble(RowSet.Sums::weight)
                .sum();
        return new CrossTable(
                from,
                to,
                Stream.of(sums)
                        .map(line ->
                                Stream.of(line).map(cell -> cell.outOf(all)).toList())
                        .toList());
    }

    /** The share of all rows that move to a later label, or to an earlier one. It means something only if both have the same labels. */
    public double shareMoving(boolean later) {
        return IntStream.range(0, from.size())
                .mapToDouble(row -> IntStream.range(0, to.size())
                        .filter(column -> later ? column > row : column < row)
                        .mapToDouble(column -> cells.get(row).get(column).share())
                        .sum())
                .sum();
    }
}
