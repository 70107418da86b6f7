package dev.compileml4j.governance.fairness;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.runtime.Artifact;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;

/**
 * The options that a comparison of groups and a report share.
 *
 * @param ranges empty if each value of the group column is a group
 * @param groupSpecialValues the group column's codes that are no quantities, beside any that the artifact records
 */
public record FairLendingOptions(
        Optional<GroupRanges> ranges,
        List<Double> groupSpecialValues,
        double proxyThreshold,
        Optional<String> ageColumn,
        OptionalInt leastAge) {
    public static final FairLendingOptions DEFAULTS =
            new FairLendingOptions(Optional.empty(), List.of(), 0.3, Optional.empty(), OptionalInt.empty());

    public FairLendingOptions {
        if (!(proxyThreshold > 0 && proxyThreshold <= 1)) {
            throw new SettingException(Sentence.of(Setting.PROXY_THRESHOLD).then(" must be over 0 and at most 1"));
        }
        if (!groupSpecialValues.stream().allMatch(Double::isFinite)) {
            throw new SettingException(Sentence.of(Setting.GROUP_SPECIAL).then(" takes only finite numbers"));
        }
        if (leastAge.isPresent() && (leastAge.getAsInt() < 0 || leastAge.getAsInt() >= AgeProof.ELDER_AGE)) {
            throw new SettingException(Sentence.of(Setting.LEAST_AGE).then(" must be from 0 to 61"));
        }
    }

    public FairLendingOptions withGroupCuts(double... cuts) {
        GroupRanges stated = new GroupRanges(DoubleStream.of(cuts).boxed().toList());
        return new FairLendingOptions(Optional.of(stated), groupSpecialValues, proxyThreshold, ageColumn, leastAge);
    }

    public FairLendingOptions withGroupSpecialValues(double... codes) {
        return new FairLendingOptions(
                ranges, DoubleStream.of(codes).boxed().toList(), proxyThreshold, ageColumn, leastAge);
    }

    public FairLendingOptions withProxyThreshold(double strength) {
        return new FairLendingOptions(ranges, groupSpecialValues, strength, ageColumn, leastAge);
    }

    public FairLendingOptions withAgeColumn(String column) {
        return new FairLendingOptions(ranges, groupSpecialValues, proxyThreshold, Optional.of(column), leastAge);
    }

    public FairLendingOptions withLeastAge(int years) {
        return new FairLendingOptions(ranges, groupSpecialValues, proxyThreshold, ageColumn, OptionalInt.of(years));
    }

    /** Refuses an option that would be ignored for want of another. */
    public FairLendingOptions checked(boolean groupIsNamed) {
        if (ranges.isEmpty() && !groupSpecialValues.isEmpty()) {
            throw new SettingException(
                    Sentence.of(Setting.GROUP_SPECIAL).then(" needs ").then(Setting.GROUP_CUTS));
        }
        if (ranges.isPresent() && !groupIsNamed) {
            throw new SettingException(
                    Sentence.of(Setting.GROUP_CUTS).then(" needs ").then(Setting.GROUP_COLUMN));
        }
        return this;
    }

    /** The age rule for the stated column, or else for the one input that is plainly an age. */
    public Optional<AgeFinding> ageRule(Artifact artifact) {
        Optional<String> column = ageColumn.or(() -> AgeProof.plainColumn(artifact));
        if (column.isEmpty() && leastAge.isPresent()) {
            throw new SettingException(
                    Sentence.of(Setting.LEAST_AGE).then(" needs ").then(Setting.AGE_COLUMN));
        }
        return column.map(name -> AgeProof.of(artifact, name, leastAge.orElse(AgeProof.USUAL_LEAST_AGE)));
    }
}
