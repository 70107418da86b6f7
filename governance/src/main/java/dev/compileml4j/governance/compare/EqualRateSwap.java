package dev.compileml4j.governance.compare;

import dev.compileml4j.governance.change.RawUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;

/**
 * Whom each model approves when both approve the same weight of rows.
 *
 * @param championScore the riskiest at which it approves anyone: a {@code latent_int}, or its column's number
 * @param championTies the share of each row at that score that counts as approved
 * @param swappedIn those whom only the challenger approves
 * @param driverUnit that of the drivers' amounts
 * @param drivers empty if nobody is swapped
 */
public record EqualRateSwap(
        double approvalRate,
        Basis basis,
        double championScore,
        double championTies,
        double challengerScore,
        double challengerTies,
        RowSet approvedByBoth,
        RowSet swappedIn,
        RowSet swappedOut,
        RowSet approvedByNeither,
        RowSet approvedByChampion,
        RowSet approvedByChallenger,
        RawUnit driverUnit,
        List<SwapDrivers.ColumnGap> drivers) {
    private static final double DEFAULT_RATE = 0.8;
    private static final int SIDES = 3;

    /** Where the rate comes from. */
    public enum Basis {
        STATED_RATE,
        STATED_CUTOFF,
        CHAMPION_POLICY,
        CHALLENGER_POLICY,
        DEFAULT
    }

    private record Target(Basis basis, double weight) {}

    static EqualRateSwap of(
            PairedRows rows,
            Contender champion,
            Contender challenger,
            ComparisonSettings settings,
            boolean higherIsSafer,
            SwapDrivers drivers) {
        RiskLevels oldLevels = new RiskLevels(rows, champion.cutRisk());
        RiskLevels newLevels = new RiskLevels(rows, challenger.cutRisk());
        double all = oldLevels.total();
        Target target;
        if (settings.approvalRate().isPresent()) {
            target = new Target(Basis.STATED_RATE, all * settings.approvalRate().getAsDouble());
        } else if (settings.cutoff().isPresent()) {
            // Where higher is safer, a cutoff is the lowest score that is approved, as it is in points.
            double cutoff = settings.cutoff().getAsDouble();
            target = new Target(
                    Basis.STATED_CUTOFF, oldLevels.weightUnder(higherIsSafer ? Math.nextUp(-cutoff) : cutoff));
        } else {
            target = underPolicy(Basis.CHAMPION_POLICY, champion, oldLevels)
                    .or(() -> underPolicy(Basis.CHALLENGER_POLICY, challenger, newLevels))
                    .orElse(new Target(Basis.DEFAULT, all * DEFAULT_RATE));
        }
        RiskLevels.Line oldLine = oldLevels.lineAt(target.weight);
        RiskLevels.Line newLine = newLevels.lineAt(target.weight);
        RowSet.Sums[][] bySides = RowSet.tabulate(
                rows,
                champion,
                challenger,
                SIDES,
                row -> oldLine.side(champion.cutRisk().applyAsDouble(row)),
                SIDES,
                row -> newLine.side(challenger.cutRisk().applyAsDouble(row)));
        // A row at both lines draws one lot for both, so two equal models swap nobody.
        Function<DoubleBinaryOperator, RowSet> set = part -> {
            RowSet.Sums sums = new RowSet.Sums();
            for (int was = 0; was < SIDES; was++) {
                for (int now = 0; now < SIDES; now++) {
                    sums.add(
                            bySides[was][now],
                            part.applyAsDouble(oldLine.approvedShare(was), newLine.approvedShare(now)));
                }
            }
            return sums.outOf(all);
        };
        RowSet in = set.apply((was, now) -> now - was);
        return new EqualRateSwap(
                target.weight / all,
                target.basis,
                higherIsSafer ? 0 - oldLine.risk() : oldLine.risk(),
                oldLine.shareOfTies(),
                newLine.risk(),
                newLine.shareOfTies(),
                set.apply(Math::min),
                in,
                set.apply((was, now) -> was - now),
                set.apply((was, now) -> 1 - Math.max(was, now)),
                set.apply((was, now) -> was),
                set.apply((was, now) -> now),
                drivers.unit,
                in.share() > 0 ? drivers.finish(target.weight, in.share() * all, higherIsSafer) : List.of());
    }

    private static Optional<Target> underPolicy(Basis basis, Contender model, RiskLevels levels) {
        return model.policy().map(line -> new Target(basis, levels.weightUnder((double) line.referFrom())));
    }
}
