package dev.compileml4j.formats;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.block.Records;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Features of a model that are the one-hot columns of one category. A record then gives the label in a column of its
 * own, and gets one reason for it.
 *
 * @param input the column in which a record gives the label
 * @param members empty to take every feature that is named as the input, a separator and a label, such as home_rent
 * @param dropped the label that has no feature, as {@code drop_first} leaves one
 */
public record OneHotGroup(String input, List<Member> members, Optional<String> dropped) {
    /**
     * One of the model's features.
     *
     * @param label the label for which it is 1; empty to take what follows the input's name in the feature's
     */
    public record Member(String feature, Optional<String> label) {}

    /** Refuses a blank name or label. */
    public OneHotGroup {
        members = List.copyOf(members);
        Stream<String> stated =
                members.stream().flatMap(member -> Stream.concat(Stream.of(member.feature), member.label.stream()));
        if (input.isBlank() || Stream.concat(stated, dropped.stream()).anyMatch(String::isBlank)) {
            throw new SettingException(
                    Sentence.of(Setting.ONE_HOT).then(" has a blank name or label for " + Records.quote(input)));
        }
    }

    /** Every feature that is named as this input, a separator and a label, unless features are then listed. */
    public static OneHotGroup of(String input) {
        return new OneHotGroup(input, List.of(), Optional.empty());
    }

    /** Lists a feature whose name ends in its label. */
    public OneHotGroup withFeature(String feature) {
        return with(new Member(feature, Optional.empty()));
    }

    /** Lists a feature of any name. */
    public OneHotGroup withFeature(String feature, String label) {
        return with(new Member(feature, Optional.of(label)));
    }

    /** Names the label for which every feature is 0. */
    public OneHotGroup withDropped(String label) {
        return new OneHotGroup(input, members, Optional.of(label));
    }

    private OneHotGroup with(Member member) {
        return new OneHotGroup(
                input, Stream.concat(members.stream(), Stream.of(member)).toList(), dropped);
    }
}
