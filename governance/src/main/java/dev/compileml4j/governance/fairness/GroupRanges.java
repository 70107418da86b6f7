package dev.compileml4j.governance.fairness;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.ArrayList;
import java.util.List;

/** Groups that are ranges of a number. A value on a cut is in the range above it, so 62 is in "62 and over". */
public record GroupRanges(List<Double> cuts) {
    private static final int MOST_CUTS = 50;

    public GroupRanges {
        cuts = cuts.stream().map(cut -> cut + 0.0).toList();
        boolean rising = cuts.equals(
                cuts.stream().filter(Double::isFinite).distinct().sorted().toList());
        if (cuts.isEmpty() || cuts.size() > MOST_CUTS || !rising) {
            throw new SettingException(Sentence.of(Setting.GROUP_CUTS)
                    .then(" takes from 1 to " + MOST_CUTS + " numbers, each greater than the one before"));
        }
    }

    /** From the lowest range to the highest. */
    List<String> labels() {
        List<String> bounds = cuts.stream().map(ShortestDouble::brief).toList();
        List<String> labels = new ArrayList<>(List.of("under " + bounds.get(0)));
        for (int cut = 1; cut < bounds.size(); cut++) {
            labels.add(bounds.get(cut - 1) + " to under " + bounds.get(cut));
        }
        labels.add(bounds.get(bounds.size() - 1) + " and over");
        return labels;
    }

    int rangeOf(double value) {
        int range = 0;
        while (range < cuts.size() && value >= cuts.get(range)) {
            range++;
        }
        return range;
    }
}
