package dev.compileml4j.runtime.spec;

import java.util.List;

/** One reason of a notice: everything that shares a code. Its size is the sum of its parts' sizes. */
public record NoticeRule(String code, List<NoticePart> parts) {
    public NoticeRule {
        parts = List.copyOf(parts);
    }
}
