package dev.compileml4j.scoring.scan;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.scan.FeedCounts.Oddity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Compares what a table held with what training saw, and tells a broken feed from a few unusual records. */
public final class FeedCheck {
    /** The usual share of gaps for an artifact that does not record it. It is high, since the column may always be sparse. */
    private static final double UNKNOWN_MISSING = 0.9;

    /** With a median above 1, at most half of the training rows can have been at or below it. */
    private static final double FRACTIONS_UNDER_MEDIAN = 0.5;

    private static final int FEWEST_EMPTY_ROWS_NOTED = 5;

    private final ArtifactContent content;
    private final Features features;
    private final Header header;
    private final List<String> accepted;

    /**
     * @param accepted the columns that may be unlike training
     * @throws TableException if one of those is no input, and no column of the table either
     */
    public FeedCheck(Artifact artifact, Header header, List<String> accepted) {
        this.content = Artifacts.content(artifact);
        this.features = content.features();
        this.header = header;
        this.accepted = accepted.stream().map(String::strip).toList();
        for (String name : this.accepted) {
            if (artifact.inputNames().stream().noneMatch(name::equalsIgnoreCase)) {
                header.require(name, Setting.ACCEPT_SHIFT);
            }
        }
    }

    /** By input: its feature if it holds percentages that were mostly above 1, or else -1. */
    int[] percentFeatures() {
        return features.inputs().stream()
                .mapToInt(input -> input instanceof Input.Numeric number
                                && number.form().unit().equals("%")
                                && features.baseline().get(input.feature()) > 1
                        ? input.feature()
                        : -1)
                .toArray();
    }

    /** Throws a {@link TableException} that names every column that is broken and not accepted. */
    public void requireSound(FeedCounts counts) {
        List<Problem> broken = oddColumns(counts).stream()
                .filter(odd -> odd.broken() && accepted.stream().noneMatch(odd.column()::equalsIgnoreCase))
                .map(this::refusal)
                .toList();
        if (!broken.isEmpty()) {
            throw new TableException(broken);
        }
    }

    private Problem refusal(OddColumn odd) {
        Sentence remedy = Sentence.of(". The feed looks broken, so the table is refused. If the change is real, pass ")
                .then(Setting.ACCEPT_SHIFT, odd.column());
        return header.problem(
                ScanCode.BROKEN_FEED, odd.column(), odd.warning().sentence().then(remedy));
    }

    /** What the user should know of the columns, broken ones included. */
    public List<Problem> warnings(FeedCounts counts) {
        return oddColumns(counts).stream().map(OddColumn::warning).toList();
    }

    List<OddColumn> oddColumns(FeedCounts counts) {
        List<OddColumn> odd = new ArrayList<>();
        for (int index = 0; index < features.inputs().size(); index++) {
            for (Oddity oddity : List.of(Oddity.MISSING, Oddity.UNSEEN, Oddity.OUT_OF_RANGE, Oddity.FRACTION)) {
                OddShare share = share(counts, index, oddity);
                if (share.count() > 0 && deservesMention(features.inputs().get(index), oddity, share)) {
                    odd.add(oddColumn(counts, index, oddity, share));
                }
            }
        }
        return List.copyOf(odd);
    }

    private OddColumn oddColumn(FeedCounts counts, int index, Oddity oddity, OddShare share) {
        Input input = features.inputs().get(index);
        String rows = (share.total() == 1 ? " row" : " rows") + (share.total() < counts.rows() ? " with a value" : "");
        Sentence sentence = Sentence.of("column " + Records.quote(input.column()) + ": " + share.count() + " of "
                + share.total() + rows + " (" + percent(share.share()) + ") had " + describe(input, oddity, share));
        boolean broken = share.showsABrokenFeed();
        Problem account =
                header.problem(broken ? ScanCode.COLUMN_SHIFTED : ScanCode.UNUSUAL_VALUES, input.column(), sentence);
        boolean recorded = input.training().isPresent() && oddity != Oddity.FRACTION;
        OptionalDouble inTraining = recorded ? OptionalDouble.of(share.usual()) : OptionalDouble.empty();
        return new OddColumn(
                index,
                oddity,
                share.count(),
                share.total(),
                inTraining,
                broken,
                account,
                counts.examples(index, oddity));
    }

    /** A broken column always does, which {@link #requireSound} relies on. */
    private static boolean deservesMention(Input input, Oddity oddity, OddShare share) {
        // Where rare labels were pooled, unseen ones are expected. Otherwise they are always mentioned.
        if (oddity == Oddity.UNSEEN && !((Input.Category) input).pooled()) {
            return true;
        }
        boolean telling = oddity == Oddity.OUT_OF_RANGE
                || share.isBeyondChance()
                || (share.isMost() && share.total() >= FEWEST_EMPTY_ROWS_NOTED);
        return telling && share.isUnlikeTraining();
    }

    /** Oddities other than gaps are counted among the rows that have a value, so that a sparse column can be seen to break too. */
    private OddShare share(FeedCounts counts, int index, Oddity oddity) {
        Input input = features.inputs().get(index);
        long count = counts.count(index, oddity);
        long present = counts.rows() - counts.count(index, Oddity.MISSING);
        return switch (oddity) {
            case MISSING -> new OddShare(count, counts.rows(), usualGaps(input));
            case UNSEEN -> new OddShare(count, present, usualUnseen(input));
            case OUT_OF_RANGE -> new OddShare(count, present, 0);
            case ZERO_PERCENT, FRACTION ->
                new OddShare(count, present - counts.count(index, Oddity.ZERO_PERCENT), FRACTIONS_UNDER_MEDIAN);
        };
    }

    private static double usualUnseen(Input input) {
        return input.training()
                .filter(shares -> shares.missing() < 1)
                .map(shares -> Math.min(1, shares.other() / (1 - shares.missing())))
                .orElse(0.0);
    }

    private double usualGaps(Input input) {
        return input.training()
                .map(Input.TrainingShares::missing)
                .or(() -> shareAtBaseline(input))
                .orElse(UNKNOWN_MISSING);
    }

    /** Encoding 1 records no gaps, but its metadata has the share of rows at the baseline, which includes them. */
    private Optional<Double> shareAtBaseline(Input input) {
        return member(content.metadata(), "baseline_shares")
                .flatMap(shares -> member(shares, features.names().get(input.feature())))
                .flatMap(shares -> member(shares, "at"))
                .flatMap(at -> at instanceof Json.Real share ? Optional.of(share.value()) : Optional.empty());
    }

    private static Optional<Json> member(Json json, String name) {
        return json instanceof Json.Obj object
                ? Optional.ofNullable(object.members().get(name))
                : Optional.empty();
    }

    private String describe(Input input, Oddity oddity, OddShare share) {
        String usual = input.training().isPresent() ? ", against " + percent(share.usual()) + " in training" : "";
        return switch (oddity) {
            case MISSING -> "no value" + usual;
            case UNSEEN ->
                ((Input.Category) input).unmatched() instanceof Unmatched.Other
                        ? "an unseen category, which counts as \"other\"" + usual
                        : "an unseen category, which counts as missing";
            case OUT_OF_RANGE ->
                ((Input.Numeric) input)
                        .range()
                        .map(range -> "a number outside the training range of " + ShortestDouble.plain(range.least())
                                + " to " + ShortestDouble.plain(range.greatest()))
                        .orElseThrow();
            case ZERO_PERCENT, FRACTION ->
                "a number of at most 1, as if a fraction, but the column is in percent, with a baseline of "
                        + ShortestDouble.plain(features.baseline().get(input.feature()));
        };
    }

    private static String percent(double share) {
        return TextTable.percent(share, 1).replace(".0%", "%");
    }
}
