package dev.compileml4j.formats.binding;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.source.ModelCode;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.Split;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Looks for signs that a number in a table stood for a gap in training, where the model's file would not record it. One
 * such number serves all features, so a sign against it in any feature settles the matter.
 */
final class MissingValueSigns {
    /** The numbers that are used for gaps, rising. */
    private static final double[] CODES = {
        -99_999_999,
        -9_999_999,
        -999_999,
        -99_999,
        -9999,
        -999,
        -99,
        -9,
        -1,
        0,
        99,
        999,
        9999,
        99_999,
        999_999,
        9_999_999,
        99_999_999
    };

    private final SourceModel model;
    private final List<SeenValues> columns;
    private boolean gaps;

    MissingValueSigns(SourceModel model) {
        this.model = model;
        columns = IntStream.range(0, model.features().size())
                .filter(feature -> model.features().get(feature).kind() == SourceFeature.Kind.NUMBER)
                .mapToObj(SeenValues::new)
                .toList();
    }

    synchronized void add(double[] row) {
        for (SeenValues column : columns) {
            double value = row[column.feature];
            int code = Arrays.binarySearch(CODES, value + 0.0);
            if (Double.isNaN(value)) {
                gaps = true;
            } else if (code >= 0) {
                column.rowsOfCode[code]++;
            } else {
                column.others.accept(value);
            }
        }
    }

    /** What to ask about the rows so far, if anything. */
    synchronized Optional<Problem> question() {
        List<List<Split>> splits = new ArrayList<>();
        model.features().forEach(feature -> splits.add(new ArrayList<>()));
        // A large model has millions of splits, but few that differ.
        Set<Cut> seen = new HashSet<>();
        model.splits()
                .filter(split -> !split.left().isAtMost()
                        || seen.add(new Cut(split.feature(), split.left().threshold(), split.missingLeft())))
                .forEach(split -> splits.get(split.feature()).add(split));
        return IntStream.range(0, CODES.length)
                .filter(code -> columns.stream().anyMatch(column -> column.rowsOfCode[code] > 0))
                .mapToObj(code -> question(columns.stream()
                        .map(column -> new Suspect(column, code, splits.get(column.feature)))
                        .toList()))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private Optional<Problem> question(List<Suspect> suspects) {
        if (suspects.stream().anyMatch(Suspect::wasLearntAsANumber)) {
            return Optional.empty();
        }
        // Where a feature was trained with gaps and the table has neither gaps nor this number, it simply lacks gaps.
        boolean explainsGaps =
                !gaps && suspects.stream().allMatch(each -> each.rows() > 0 || !each.wasTrainedWithGaps());
        return suspects.stream()
                .filter(each -> each.rows() > 0 && each.matters())
                .filter(each -> each.isFarOut() || (explainsGaps && each.couldBeAGap() && each.wasTrainedWithGaps()))
                .findFirst()
                .map(this::ask);
    }

    private Problem ask(Suspect suspect) {
        String name = model.features().get(suspect.column.feature).name();
        String number = ShortestDouble.brief(suspect.value());
        String sign = suspect.isFarOut()
                ? ", far from its other values, and no tree sets that number apart"
                : " and no gaps, but the trees were trained with gaps in it";
        Sentence sentence = Sentence.of("the feature " + Records.quote(name) + " has " + number + " in "
                        + suspect.rows()
                        + " of its rows" + sign + ". The model's file does not record what stood for a missing value in"
                        + " training. If " + number + " did" + (suspect.value() == 0 ? ", as in a sparse matrix" : "")
                        + ", these predictions are wrong until you say so with ")
                .then(Setting.MISSING_VALUE, number)
                .then(". If no number did, confirm that with ")
                .then(Setting.NO_MISSING_VALUE, "NaN");
        return ModelCode.MISSING_VALUE_UNKNOWN.of(sentence).inColumn(name);
    }

    private record Cut(int feature, double threshold, boolean missingLeft) {}

    private static final class SeenValues {
        final int feature;
        final long[] rowsOfCode = new long[CODES.length];
        final DoubleSummaryStatistics others = new DoubleSummaryStatistics();

        SeenValues(int feature) {
            this.feature = feature;
        }
    }

    /** One of the codes in one feature, with that feature's splits. */
    private record Suspect(SeenValues column, int code, List<Split> splits) {
        double value() {
            return CODES[code];
        }

        long rows() {
            return column.rowsOfCode[code];
        }

        DoubleSummaryStatistics rest() {
            DoubleSummaryStatistics rest = new DoubleSummaryStatistics();
            rest.combine(column.others);
            IntStream.range(0, CODES.length)
                    .filter(other -> other != code && column.rowsOfCode[other] > 0)
                    .forEach(other -> rest.accept(CODES[other]));
            return rest;
        }

        boolean matters() {
            return splits.stream().anyMatch(this::goesAnotherWayThanAGap);
        }

        private boolean goesAnotherWayThanAGap(Split split) {
            return split.goesLeft(value()) != split.missingLeft();
        }

        /** Such as -999 among amounts that are not negative, or 9999 among counts. */
        boolean isFarOut() {
            DoubleSummaryStatistics rest = rest();
            return rest.getCount() > 0
                    && ((value() <= -99 && rest.getMin() > value() / 2)
                            || (value() >= 999 && rest.getMax() < value() / 2));
        }

        boolean couldBeAGap() {
            return value() == 0 || value() < rest().getMin() || value() > rest().getMax();
        }

        /** Without gaps in training, every split sends them the same way, and none is made for their sake. */
        boolean wasTrainedWithGaps() {
            return splits.stream().anyMatch(Split::partsOnlyGaps)
                    || splits.stream().map(Split::missingLeft).distinct().count() > 1;
        }

        /** A tree cuts at the number itself, or has it alone on one side, away from the gaps. */
        boolean wasLearntAsANumber() {
            DoubleSummaryStatistics rest = rest();
            ValueSet below = ValueSet.below(value());
            return rows() > 0
                    && rest.getCount() > 0
                    && splits.stream()
                            .filter(split -> !split.partsOnlyGaps())
                            .anyMatch(split -> split.left().isSameAs(below)
                                    || (goesAnotherWayThanAGap(split)
                                            && split.goesLeft(rest.getMin()) == split.missingLeft()
                                            && split.goesLeft(rest.getMax()) == split.missingLeft()));
        }
    }
}
