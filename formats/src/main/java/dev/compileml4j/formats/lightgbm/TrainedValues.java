package dev.compileml4j.formats.lightgbm;

import java.util.DoubleSummaryStatistics;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/**
 * What a LightGBM file records of one feature's values in training.
 *
 * @param seen a category's codes, or a number's least and greatest value if those could be codes, and otherwise
 *     infinity; nothing if the feature was constant
 */
record TrainedValues(String name, boolean categorical, DoubleSummaryStatistics seen) {
    private static final Pattern WHOLE_RANGE = Pattern.compile("\\[\\d+:\\d+]");

    /** The info is a range in brackets, codes between colons with -1 for gaps, or "none". */
    static TrainedValues of(String name, String info, boolean declaredCategorical) {
        boolean range = info.startsWith("[");
        if (range && !WHOLE_RANGE.matcher(info).matches()) {
            return new TrainedValues(
                    name,
                    declaredCategorical,
                    DoubleStream.of(Double.POSITIVE_INFINITY).summaryStatistics());
        }
        String numbers = info.equals("none") ? "" : info.replaceAll("[\\[\\]:]", " ");
        DoubleSummaryStatistics seen = LightGbmSection.numbers("feature_infos", numbers).stream()
                .filter(value -> value >= 0)
                .summaryStatistics();
        return new TrainedValues(name, declaredCategorical || (!range && !numbers.isEmpty()), seen);
    }

    boolean couldBeCodes(int labels) {
        return seen.getMax() < labels;
    }

    boolean hasAllCodes(int labels) {
        return seen.getMin() == 0 && seen.getMax() == labels - 1 && (!categorical || seen.getCount() == labels);
    }
}
