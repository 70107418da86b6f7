package dev.compileml4j.formats.lightgbm;

import java.util.DoubleSummaryStatistics;

/**
 * What a LightGBM file records of one feature's values in training.
 *
 * @param seen a number's least and greatest value, or a category's codes; nothing if the feature was constant
 */
record TrainedValues(String name, boolean categorical, DoubleSummaryStatistics seen) {
    /** The info is a range in brackets, codes between colons with -1 for gaps, or "none". */
    static TrainedValues of(String name, String info, boolean declaredCategorical) {
        boolean range = info.startsWith("[");
        String numbers = info.equals("none") ? "" : info.replaceAll("[\\[\\]:]", " ");
        DoubleSummaryStatistics seen = LightGbmSection.numbers("feature_infos", numbers).stream()
                .filter(value -> range || value >= 0)
                .summaryStatistics();
        return new TrainedValues(name, declaredCategorical || (!range && !numbers.isEmpty()), seen);
    }

    boolean couldBeCodes(int labels) {
        return seen.getCount() == 0
                || (seen.getMin() >= 0 && seen.getMax() < labels && seen.getMin() % 1 == 0 && seen.getMax() % 1 == 0);
    }

    boolean hasAllCodes(int labels) {
        return seen.getMin() == 0 && seen.getMax() == labels - 1 && (!categorical || seen.getCount() == labels);
    }
}
