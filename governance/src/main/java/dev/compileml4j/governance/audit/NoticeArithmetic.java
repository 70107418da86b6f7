package dev.compileml4j.governance.audit;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.NoticeRule;
import dev.compileml4j.runtime.spec.PolicyRules;
import dev.compileml4j.runtime.spec.Rounding;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * Checks a payload's notice against the payload's own contributions. It finds fault only where no applicant with those
 * contributions could have been given that notice.
 */
final class NoticeArithmetic {
    private static final String FIELD = PolicyRules.NOTICE_FIELD;
    private static final String HALF_MICRO = "impact_half_micro";
    private static final int PRINCIPAL = PolicyRules.PRINCIPAL_REASONS;

    /** A reason by its position in the policy, and its size. */
    private record Sized(int reason, long halfMicro) {
        boolean outranks(Sized other) {
            return halfMicro > other.halfMicro || (halfMicro == other.halfMicro && reason < other.reason);
        }
    }

    private final PolicyRules policy;
    private final long unit;
    private final List<String> codes;
    private final List<List<PartCases>> cases;

    NoticeArithmetic(ArtifactContent content, PolicyRules policy) {
        this.policy = policy;
        unit = 2 * content.ratio();
        codes = policy.reasons().stream().map(NoticeRule::code).toList();
        ContributionLimits limits = new ContributionLimits(content);
        cases = policy.reasons().stream()
                .map(reason -> reason.parts().stream()
                        .map(part -> new PartCases(part, content.features(), limits))
                        .toList())
                .toList();
    }

    /** @param known what the payload tells of each feature's contribution */
    void check(JsonField payload, long latentInt, Extent[] known, LineFaults faults) {
        List<JsonField> logged = payload.get(FIELD).readOr(List.of(), JsonField::items);
        if (latentInt < policy.referFrom()) {
            if (!logged.isEmpty()) {
                faults.add(FIELD, "is given, but an approval has none");
            }
        } else if (logged.isEmpty()) {
            faults.add(FIELD, "is missing, but every decision that is not an approval has one");
        } else if (logged.size() > policy.ranks()) {
            faults.add(FIELD, "has " + logged.size() + " reasons, but the policy gives at most " + policy.ranks());
        } else {
            List<ReasonBounds> bounds =
                    cases.stream().map(parts -> new ReasonBounds(parts, known)).toList();
            bounds.stream()
                    .flatMap(reason -> reason.impossibleColumn().stream())
                    .findFirst()
                    .ifPresentOrElse(
                            column -> faults.add(
                                    FIELD,
                                    "cannot be re-added, since no value of " + shown(column)
                                            + " could contribute what the line says"),
                            () -> checkReasons(logged, bounds, faults));
        }
    }

    private void checkReasons(List<JsonField> logged, List<ReasonBounds> bounds, LineFaults faults) {
        List<Sized> given = new ArrayList<>();
        if (logged.size() == 1 && logged.get(0).get("column").optional().isEmpty()) {
            faults.compare(FIELD + "[0]", lastResort(), logged.get(0).value(), LineFaults.RE_ADDING);
        } else {
            for (int rank = 0; rank < logged.size(); rank++) {
                JsonField entry = logged.get(rank);
                Sized reason = checkReason(entry, FIELD + "[" + rank + "]", bounds, faults);
                checkPlace(reason, given, logged.size(), faults);
                given.add(reason);
            }
        }
        for (int reason = 0; reason < bounds.size(); reason++) {
            Extent size = bounds.get(reason).size();
            if (bounds.get(reason).mustSpeak() && isOwed(new Sized(reason, size.least()), given)) {
                faults.add(FIELD, "leaves out " + shown(codes.get(reason)) + ", whose size is " + size.describe());
            }
        }
    }

    private Json lastResort() {
        return Json.object()
                .with("code", policy.lastResort().code())
                .with("message", policy.lastResort().message())
                .with("column", Json.NULL)
                .with(HALF_MICRO, 0)
                .with("impact_int", 0);
    }

    private Sized checkReason(JsonField entry, String place, List<ReasonBounds> bounds, LineFaults faults) {
        int position = codes.indexOf(entry.get("code").text());
        if (position < 0) {
            throw entry.get("code").problem("is not the code of one of the policy's reasons");
        }
        ReasonBounds reason = bounds.get(position);
        long size = entry.get(HALF_MICRO).integer();
        String column = entry.get("column").text();
        String message = entry.get("message").text();
        if (reason.size().and(Extent.exactly(size)).isEmpty()) {
            faults.add(
                    place + "." + HALF_MICRO,
                    "is " + size + ", but re-adding gives " + reason.size().describe());
            return new Sized(position, size);
        }
        Json impact = Json.of(Rounding.divRha(size, unit));
        faults.compare(place + ".impact_int", impact, entry.object().members().get("impact_int"), LineFaults.RE_ADDING);
        if (!reason.stores(column, message)) {
            faults.add(
                    place + ".message",
                    "is " + shown(message) + ", which the policy does not store for this code and the column "
                            + shown(column));
        } else if (!reason.canSay(column, message, size)) {
            faults.add(
                    place + ".message",
                    "is " + shown(message) + ", which the policy would not say at these contributions");
        }
        return new Sized(position, size);
    }

    private void checkPlace(Sized reason, List<Sized> earlier, int count, LineFaults faults) {
        int rank = earlier.size();
        String place = FIELD + "[" + rank + "]";
        if (has(earlier, reason)) {
            faults.add(place, "repeats an earlier code");
        } else if (rank > 0 && reason.outranks(earlier.get(rank - 1))) {
            faults.add(place, "should come before the reason that it follows");
        } else if (count > 1 && reason.halfMicro() <= 0) {
            faults.add(place, "is not above its reference, and so could only be given alone");
        } else if (rank == PRINCIPAL && !isFifth(reason)) {
            faults.add(place, "is not the policy's fifth reason");
        }
    }

    /** Whether a reason of this size belongs in the notice, and is not there. The last resort is no reason. */
    private boolean isOwed(Sized reason, List<Sized> given) {
        if (given.isEmpty()) {
            return true;
        }
        boolean hasRoom = given.size() < PRINCIPAL || isFifth(reason);
        Sized weakest = given.get(Math.min(PRINCIPAL, given.size()) - 1);
        return !has(given, reason) && (reason.outranks(weakest) || (hasRoom && reason.halfMicro() > 0));
    }

    private boolean isFifth(Sized reason) {
        return policy.fifth().equals(OptionalInt.of(reason.reason()));
    }

    private static boolean has(List<Sized> given, Sized reason) {
        return given.stream().anyMatch(each -> each.reason() == reason.reason());
    }

    private static String shown(String text) {
        return LineFaults.shown(Json.of(text));
    }
}
