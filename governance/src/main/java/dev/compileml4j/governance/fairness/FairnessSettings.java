package dev.compileml4j.governance.fairness;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.governance.scan.ApprovalLine;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Which groups to compare, and where.
 *
 * @param nearPoints how far to each side of the end of approval counts as near it
 */
public record FairnessSettings(
        String groupColumn,
        ApprovalLine line,
        Optional<String> referenceGroup,
        OptionalLong nearPoints,
        FairLendingOptions options) {

    /** For groups that were asked for with neither a cutoff nor a policy. */
    public static SettingException noLine() {
        return new SettingException(Sentence.of("Groups are compared at a cutoff. Give one with ")
                .then(Setting.CUTOFF)
                .then(", or use an artifact that has a policy"));
    }
}
