package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.governance.measure.ScoreGap;
import dev.compileml4j.governance.monitor.SliceGrid.Cell;
import dev.compileml4j.governance.monitor.SourceFacts.InputRates;
import dev.compileml4j.governance.monitor.Stability.Sample;
import dev.compileml4j.runtime.InputColumn;
import dev.compileml4j.stats.inference.Proportion;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes the current rows, and then compares each period and segment of them with the reference. */
final class CurrentRows implements Consumer<MonitoredRow> {
    private final MonitorPlan plan;
    private final ReferencePopulation reference;
    private final SliceSums.Layout layout;
    private final FeatureWords words;
    private final SliceGrid grid;
    private boolean splitsShift;

    CurrentRows(MonitorPlan plan, ReferencePopulation reference, Header header, boolean hasValues) {
        this.plan = plan;
        this.reference = reference;
        List<PsiBins> bins = hasValues ? reference.bins() : List.of();
        layout = new SliceSums.Layout(
                plan.decider(), plan.line(), bins.stream().map(PsiBins::cells).toList());
        words = new FeatureWords(layout.content().features());
        grid = new SliceGrid(header, layout, plan.settings());
    }

    @Override
    public void accept(MonitoredRow row) {
        grid.add(row);
    }

    PopulationShift finish(SourceFacts facts, List<Problem> earlier) {
        MonitorSettings settings = plan.settings();
        splitsShift = facts.hasContributions() && reference.facts().hasContributions();
        List<Problem> warnings = new ArrayList<>(earlier);
        List<Cell> cells = grid.finish(plan.published(), warnings::add);
        Slice whole = slice(Optional.empty(), Optional.empty(), total(cells), reference.whole(), true);
        List<Slice> periods = settings.periodColumn().isEmpty() ? List.of() : periods(cells);
        List<Slice> segments = settings.segmentColumn().isEmpty() ? List.of() : segments(cells);
        List<Slice> crossed = periods.isEmpty() || segments.isEmpty()
                ? List.of()
                : cells.stream()
                        .map(cell -> ofSegment(
                                Optional.of(cell.period()), cell, cell.sums().profile()))
                        .toList();

        AlertSearch search = new AlertSearch(settings.rules(), periods);
        Stream.of(List.of(whole), periods, segments, crossed)
                .flatMap(List::stream)
                .forEach(search::judge);
        if (!search.maturing().isEmpty()) {
            judgeMatureTotals(cells, search);
        }
        if (!crossed.isEmpty()) {
            judgeAgainstFirstPeriod(cells, search);
        }

        Population oneSided = whole.reference().actions().isPresent() ? whole.reference() : whole.figures();
        plan.line()
                .flatMap(line -> line.warningIfOneSided(
                        oneSided.actions().orElseThrow().approved().count(),
                        oneSided.rows(),
                        layout.content().scale()))
                .ifPresent(warnings::add);
        warnings.addAll(reference.facts().warnings());
        warnings.addAll(facts.warnings());
        partlyIn(periods).ifPresent(warnings::add);
        return new PopulationShift(
                settings,
                plan.line(),
                plan.options().outcomeColumn().isPresent(),
                side(reference.facts()),
                side(facts),
                whole,
                periods,
                segments,
                crossed,
                IntStream.range(0, whole.features().size())
                        .mapToObj(feature -> new PopulationShift.Ranks(
                                reference.facts().baselineRank(feature), facts.baselineRank(feature)))
                        .toList(),
                inputs(facts),
                verdict(search, facts),
                Stream.concat(reference.facts().broken().stream(), facts.broken().stream())
                        .distinct()
                        .toList(),
                List.copyOf(warnings));
    }

    private DriftVerdict verdict(AlertSearch search, SourceFacts facts) {
        Set<Alert.Cause> checked = EnumSet.copyOf(search.tested());
        if (facts.source() == RowSource.TABLE || !facts.inputs().isEmpty()) {
            checked.add(Alert.Cause.BROKEN_FEED);
        }
        List<String> gaps = Stream.of(reference.facts().gaps(), facts.gaps(), search.gaps())
                .flatMap(List::stream)
                .collect(Collectors.toCollection(ArrayList::new));
        if (!checked.contains(Alert.Cause.MISCALIBRATION)) {
            gaps.add("The current rows have no outcomes, so neither ranking nor calibration was checked.");
        }
        return new DriftVerdict(
                search.alerts(facts.broken()), List.copyOf(checked), search.unconfirmed(), List.copyOf(gaps));
    }

    private static PopulationShift.Side side(SourceFacts facts) {
        return new PopulationShift.Side(facts.source(), facts.weightColumn());
    }

    private PopulationProfile total(List<Cell> cells) {
        return SliceSums.total(layout, cells.stream().map(Cell::sums)).profile();
    }

    private List<Slice> periods(List<Cell> cells) {
        return cells.stream()
                .collect(Collectors.groupingBy(Cell::period, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(same -> slice(
                        Optional.of(same.get(0).period()), Optional.empty(), total(same), reference.whole(), true))
                .toList();
    }

    private List<Slice> segments(List<Cell> cells) {
        return bySegment(cells).stream()
                .map(same -> ofSegment(Optional.empty(), same.get(0), total(same)))
                .toList();
    }

    private static Collection<List<Cell>> bySegment(List<Cell> cells) {
        return cells.stream()
                .collect(Collectors.groupingBy(Cell::segmentKey, TreeMap::new, Collectors.toList()))
                .values();
    }

    private Slice ofSegment(Optional<String> period, Cell cell, PopulationProfile rows) {
        PopulationProfile same = reference.segments().get(cell.segmentKey());
        return slice(period, Optional.of(cell.segment()), rows, same == null ? reference.whole() : same, same != null);
    }

    private void judgeMatureTotals(List<Cell> cells, AlertSearch search) {
        List<Cell> mature = cells.stream()
                .filter(cell -> !search.maturing().contains(cell.period()))
                .toList();
        search.judgeMatureTotal(slice(Optional.empty(), Optional.empty(), total(mature), reference.whole(), true));
        if (plan.settings().segmentColumn().isPresent()) {
            segments(mature).forEach(search::judgeMatureTotal);
        }
    }

    /** A segment that the reference lacks can still be seen to move away from its own past. */
    private void judgeAgainstFirstPeriod(List<Cell> cells, AlertSearch search) {
        for (List<Cell> same : bySegment(cells)) {
            if (!reference.segments().containsKey(same.get(0).segmentKey())) {
                PopulationProfile first = same.get(0).sums().profile();
                for (Cell later : same.subList(1, same.size())) {
                    search.judgeChange(
                            slice(
                                    Optional.of(later.period()),
                                    Optional.of(later.segment()),
                                    later.sums().profile(),
                                    first,
                                    true),
                            Optional.of(same.get(0).period()));
                }
            }
        }
    }

    private Slice slice(
            Optional<String> period,
            Optional<String> segment,
            PopulationProfile now,
            PopulationProfile before,
            boolean likeWithLike) {
        boolean withBins = period.isEmpty() && segment.isEmpty();
        List<Slice.FeatureShift> features = new ArrayList<>();
        for (int feature = 0; feature < now.features().size(); feature++) {
            Stability stability = reference
                    .bins()
                    .get(feature)
                    .stability(
                            new Sample(before.features().get(feature), before.effectiveRows()),
                            new Sample(now.features().get(feature), now.effectiveRows()));
            features.add(new Slice.FeatureShift(
                    words.column(feature),
                    layout.content().features().label(feature),
                    stability.showing(bin -> withBins)));
        }
        Stability bands = Stability.of(
                layout.content().bands().labels(),
                new Sample(before.bands(), before.effectiveRows()),
                new Sample(now.bands(), now.effectiveRows()));
        Optional<ScoreGap> shift = before.scores()
                .map(now.scores().orElseThrow()::minus)
                .map(gap -> splitsShift ? gap : new ScoreGap(gap.total(), List.of(), gap.total(), gap.denominator()));
        return new Slice(
                period, segment, now.figures(), before.figures(), likeWithLike, bands, shift, List.copyOf(features));
    }

    private static Optional<Problem> partlyIn(List<Slice> periods) {
        List<String> names = periods.stream()
                .filter(period -> period.figures().outcomesPartlyIn())
                .map(period -> period.period().orElseThrow())
                .toList();
        return Optional.of(names)
                .filter(some -> !some.isEmpty())
                .map(some -> Problem.of(
                        MonitorCode.OUTCOMES_PARTLY_IN,
                        "outcomes are only partly in for " + Records.quote(some)
                                + ". Those that are in may not be typical, so Gini and calibration there may mislead"));
    }

    private List<PopulationShift.Input> inputs(SourceFacts facts) {
        List<InputColumn> columns = plan.decider().artifact().inputs();
        List<InputRates> before = reference.facts().inputs();
        List<PopulationShift.Input> inputs = new ArrayList<>();
        for (InputRates now : facts.inputs()) {
            InputColumn column = columns.get(inputs.size());
            Optional<InputRates> then = before.isEmpty() ? Optional.empty() : Optional.of(before.get(inputs.size()));
            Function<Function<InputRates, Proportion>, PopulationShift.Rates> both =
                    rate -> new PopulationShift.Rates(then.map(rate), rate.apply(now));
            inputs.add(new PopulationShift.Input(
                    column.name(),
                    both.apply(InputRates::missing),
                    both.apply(InputRates::unseen),
                    column.range().map(known -> both.apply(InputRates::outOfRange))));
        }
        return List.copyOf(inputs);
    }
}
