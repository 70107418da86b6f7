package dev.compileml4j.governance.compare;

import dev.compileml4j.governance.change.ColumnMatch;
import dev.compileml4j.governance.change.RawUnit;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Features;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Finds the columns that set the two swap sets apart, without keeping any row's contributions. The rows that both models approve
 * cancel, so a sum over those swapped in less one over those swapped out is the sum over the challenger's approvals less that over
 * the champion's.
 */
public final class SwapDrivers {
    /**
     * The mean contribution of one column among those swapped in, less that among those swapped out. Below 0, the model finds
     * those swapped in safer. It is 0 for a model that does not read the column.
     *
     * @param inChampion empty if the champion is a column
     */
    public record ColumnGap(String column, double inChallenger, OptionalDouble inChampion) {
        /** How much more the column speaks for those swapped in under the challenger. */
        public double push() {
            return inChampion.orElse(0) - inChallenger;
        }
    }

    final RawUnit unit;
    private final Optional<RawUnit> championUnit;
    private final List<ColumnMatch> columns;
    private final int[] challengerColumn;
    private final int[] championColumn;
    private final double[] halfMicro;
    private final SumsByScore byChampion;
    private final SumsByScore byChallenger;

    SwapDrivers(ArtifactContent challenger, Optional<ArtifactContent> champion) {
        ArtifactContent other = champion.orElse(challenger);
        unit = RawUnit.of(challenger, other);
        championUnit = champion.map(content -> RawUnit.of(content, challenger));
        columns = ColumnMatch.of(other.features(), challenger.features());
        challengerColumn = columnOfFeature(challenger.features(), ColumnMatch::newInput);
        championColumn = columnOfFeature(other.features(), ColumnMatch::oldInput);
        halfMicro = new double[(champion.isPresent() ? 2 : 1) * columns.size()];
        byChampion = new SumsByScore(halfMicro.length);
        byChallenger = new SumsByScore(halfMicro.length);
    }

    private int[] columnOfFeature(Features features, Function<ColumnMatch, OptionalInt> input) {
        int[] found = new int[features.count()];
        for (int column = 0; column < columns.size(); column++) {
            OptionalInt own = input.apply(columns.get(column));
            if (own.isPresent()) {
                for (int feature : features.inputs().get(own.getAsInt()).features()) {
                    found[feature] = column;
                }
            }
        }
        return found;
    }

    /** The champion's score is its {@code latent_int}, or its column's number. */
    void add(Batch challenger, Optional<Batch> champion, int row, double championScore, double weight) {
        Arrays.fill(halfMicro, 0);
        for (int feature = 0; feature < challengerColumn.length; feature++) {
            halfMicro[challengerColumn[feature]] += (double) challenger.impactHalfMicro(row, feature);
        }
        for (int feature = 0; champion.isPresent() && feature < championColumn.length; feature++) {
            halfMicro[columns.size() + championColumn[feature]] +=
                    (double) champion.get().impactHalfMicro(row, feature);
        }
        byChampion.add(championScore, weight, halfMicro);
        byChallenger.add((double) challenger.latentInt(row), weight, halfMicro);
    }

    /** The strongest push first. */
    List<ColumnGap> finish(double approvedWeight, double swappedWeight, boolean championHigherIsSafer) {
        double[] now = byChallenger.overSafest(approvedWeight, false);
        double[] was = byChampion.overSafest(approvedWeight, championHigherIsSafer);
        IntToDoubleFunction micro = at -> (now[at] - was[at]) / 2 / swappedWeight;
        return IntStream.range(0, columns.size())
                .mapToObj(column -> new ColumnGap(
                        columns.get(column).name(),
                        micro.applyAsDouble(column) * unit.perMicro(),
                        championUnit.stream()
                                .mapToDouble(own -> micro.applyAsDouble(columns.size() + column) * own.perMicro())
                                .findFirst()))
                .sorted(Comparator.comparingDouble(ColumnGap::push).reversed())
                .toList();
    }
}
