package dev.compileml4j.runtime;

import java.util.Optional;

/**
 * One principal reason why an applicant was not approved.
 *
 * @param code no two reasons of a notice have the same one
 * @param message the sentence that fits the applicant's value
 * @param column the input that the message is about; empty for the policy's last resort
 * @param impactHalfMicro the contribution of all the features that share the code, less the policy's reference
 * @param impactInt the same on the display scale, to the nearest point
 */
public record NoticeReason(
        String code, String message, Optional<String> column, long impactHalfMicro, long impactInt) {}
