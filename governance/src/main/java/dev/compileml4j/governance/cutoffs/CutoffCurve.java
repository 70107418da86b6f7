package dev.compileml4j.governance.cutoffs;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.runtime.spec.ArtifactContent;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a table's rows come to at each cutoff, which is the lowest {@code latent_int} that is declined. The figures are
 * exact at the cutoffs that it lists, at band edges, at its line and at every multiple of the score step. Immutable.
 */
public final class CutoffCurve {
    private static final double PPM = 1e6;
    private static final double SMALL_AMOUNT = 10_000;

    private final ArtifactContent content;
    private final CutoffBasis basis;
    private final Optional<ApprovalLine> line;
    private final NavigableMap<Long, RowSums> approvedUnder;
    private final RowSums all;
    private final List<Problem> problems;

    CutoffCurve(
            ArtifactContent content,
            CutoffBasis basis,
            Optional<ApprovalLine> line,
            NavigableMap<Long, RowSums> approvedUnder,
            List<Problem> problems) {
        this.content = content;
        this.basis = basis;
        this.line = line;
        this.approvedUnder = approvedUnder;
        this.all = approvedUnder.lastEntry().getValue();
        this.problems = problems;
    }

    public CutoffBasis basis() {
        return basis;
    }

    public Optional<ApprovalLine> line() {
        return line;
    }

    public List<Problem> problems() {
        return problems;
    }

    /** A warning if the line approves all rows or none. */
    public Optional<Problem> warningIfOneSided() {
        return line.flatMap(
                drawn -> drawn.warningIfOneSided(approvedRows(drawn.referFrom()), all.rows(), content.scale()));
    }

    /** Each score of the table, and then the cutoff that approves every row. */
    public List<Long> scores() {
        return List.copyOf(approvedUnder.keySet());
    }

    /** The lower edge of each band but the first. */
    public List<Long> bandEdges() {
        return content.bands().cutoffsInt();
    }

    /** These cutoffs with the band edges and the line, ascending and each once. */
    public List<Long> withMarked(List<Long> cutoffs) {
        Stream<Long> drawn = line.stream().flatMap(each -> Stream.of(each.referFrom(), each.cutoff()));
        return Stream.concat(Stream.concat(cutoffs.stream(), bandEdges().stream()), drawn)
                .distinct()
                .sorted()
                .toList();
    }

    /** For each of so many equal steps of the approval rate, the cutoff that comes nearest; the stricter on a tie. */
    public List<Long> evenlySpaced(int steps) {
        List<Long> approvingSome = scores().stream()
                .filter(cutoff -> approved(cutoff).weight() > 0)
                .toList();
        return IntStream.rangeClosed(1, steps)
                .mapToObj(step -> Collections.min(
                        approvingSome,
                        Comparator.comparingDouble(
                                cutoff -> Math.abs(approved(cutoff).weight() * steps - all.weight() * step))))
                .distinct()
                .toList();
    }

    /** The band whose lower edge this is, and so the best band that it declines. */
    public Optional<String> bandFrom(long cutoff) {
        int edge = Collections.binarySearch(bandEdges(), cutoff);
        return edge < 0
                ? Optional.empty()
                : Optional.of(content.bands().labels().get(edge + 1));
    }

    public boolean hasPoints() {
        return content.points().isPresent();
    }

    /** The lowest points that are not declined. */
    public OptionalLong points(long cutoff) {
        return content.points().stream()
                .mapToLong(points -> points.of(cutoff - 1))
                .findFirst();
    }

    public long approvedRows(long cutoff) {
        return approved(cutoff).rows();
    }

    /** NaN where it is not defined, as a bad rate is when nobody is approved. */
    public double figure(CutoffMeasure measure, long cutoff) {
        if (!basis.has(measure)) {
            return Double.NaN;
        }
        RowSums approved = approved(cutoff);
        double bads = all.outcomes().badWeight();
        return switch (measure) {
            case APPROVAL_RATE -> approved.weight() / all.weight();
            case BAD_RATE -> approved.outcomes().badRate();
            case BADS_CAUGHT -> (bads - approved.outcomes().badWeight()) / bads;
            case MEAN_PD -> approved.pdPpm() / (approved.weight() * PPM);
            case APPROVED_EXPOSURE -> approved.exposure();
            case EXPECTED_LOSS -> approved.exposurePpm() / PPM * basis.lossGivenDefault();
            case OBSERVED_LOSS -> approved.badExposure() * basis.lossGivenDefault();
        };
    }

    /** The decimals to show a person, of a percentage or of an amount. Exposures may be written in millions. */
    public int decimals(CutoffMeasure measure) {
        if (measure.isAmount()) {
            return figure(CutoffMeasure.EXPECTED_LOSS, Long.MAX_VALUE) < SMALL_AMOUNT ? 2 : 0;
        }
        return measure == CutoffMeasure.BAD_RATE || measure == CutoffMeasure.MEAN_PD ? 2 : 1;
    }

    private RowSums approved(long cutoff) {
        Map.Entry<Long, RowSums> next = approvedUnder.ceilingEntry(cutoff);
        return next == null ? all : next.getValue();
    }
}
