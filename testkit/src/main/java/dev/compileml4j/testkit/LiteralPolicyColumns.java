package dev.compileml4j.testkit;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The answers of {@link LiteralNotices}, as the columns that every table of decisions ends with. */
public final class LiteralPolicyColumns {
    private final LiteralNotices notices;
    private final int ranks;

    public LiteralPolicyColumns(String artifactJson) {
        notices = new LiteralNotices(artifactJson);
        ranks = TestJson.parse(artifactJson).at("/policy/fifth").isTextual() ? 5 : 4;
    }

    /** Each column's text by name, in order, for a row of numeric features. It is null at a rank without a reason. */
    public Map<String, String> of(double[] features) {
        LiteralNotices.Answer answer = notices.decide(features);
        List<LiteralNotices.Line> lines = answer.notice();
        Map<String, String> columns = new LinkedHashMap<>(Map.of("action", answer.action()));
        for (int rank = 1; rank <= ranks; rank++) {
            LiteralNotices.Line line = rank <= lines.size() ? lines.get(rank - 1) : null;
            columns.put("notice_" + rank + "_code", line == null ? null : line.code());
            columns.put("notice_" + rank + "_message", line == null ? null : line.message());
            columns.put("notice_" + rank + "_impact", line == null ? null : Long.toString(line.impactInt()));
        }
        return columns;
    }
}
