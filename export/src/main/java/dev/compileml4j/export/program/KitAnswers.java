package dev.compileml4j.export.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.compileml4j.export.parity.ParityRows;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Fault;
import dev.compileml4j.runtime.NoticeReason;
import dev.compileml4j.runtime.Reason;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.RowException;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.Unusual;
import java.util.List;

/** The runtime's answers, as a harness prints its own. */
final class KitAnswers {
    private final Decider decider;
    private final List<String> columns;
    private final List<String> features;
    private final boolean explains;
    private final boolean padsText;

    KitAnswers(ProgramTables tables, boolean padsText) {
        this.decider = Decider.of(tables.artifact()).withTopK(tables.ranks());
        this.columns = tables.artifact().inputNames();
        this.features = tables.content().features().names();
        this.explains = tables.explains();
        this.padsText = padsText;
    }

    Row row(List<KitValue> record) {
        return ParityRows.row(
                decider.artifact(), record.stream().map(KitValue::held).toList());
    }

    Decider decider() {
        return decider;
    }

    String toRecord(List<KitValue> record) {
        try {
            return decided(decider.decide(row(record)));
        } catch (RowException refusal) {
            return refusal.faults().stream()
                    .map(fault -> " " + (columns.indexOf(fault.field()) + 1) + letter(fault.code()))
                    .collect(joining("", "rejected", ""));
        }
    }

    String toFeatures(double[] values) {
        try {
            return decided(decider.decide(values));
        } catch (RowException refusal) {
            return "rejected " + (features.indexOf(refusal.faults().get(0).field()) + 1);
        }
    }

    private static char letter(Fault.Code code) {
        return switch (code) {
            case VALUE_REQUIRED -> 'R';
            case NOT_A_NUMBER -> 'N';
            case NOT_A_BOOLEAN -> 'B';
            case UNKNOWN_LABEL -> 'L';
            case NUMBER_FOR_LABEL -> 'C';
            default -> throw new IllegalArgumentException("no line of a kit can have the fault " + code);
        };
    }

    private String decided(Decision decision) {
        return scoredAndExplained(decision)
                + decision.score()
                        .action()
                        .map(action -> " " + action.spelling())
                        .orElse("")
                + (explains ? notice(decision.notice()) : "");
    }

    private String notice(List<NoticeReason> notice) {
        return notice.stream()
                .map(reason ->
                        " " + bracketed(reason.code()) + " " + message(reason.message()) + " " + reason.impactInt())
                .collect(joining());
    }

    /** Unlike a code, it keeps its trailing spaces, since COBOL gives its length. */
    private String message(String text) {
        boolean plain = padsText ? InvariantText.covers(text) : Utf8.isPrintableAscii(text);
        return plain ? "[" + text + "]" : KitValue.percentEncoded(text.getBytes(UTF_8));
    }

    private String scoredAndExplained(Decision decision) {
        Score score = decision.score();
        String integers = score.rawMicro() + " " + score.latentInt() + " " + score.bandIndex() + " " + score.pdPpm();
        String points = score.points().isPresent() ? " " + score.points().getAsLong() : "";
        String afterImpacts = points + " " + bracketed(score.band()) + findings(score.unusual());
        if (!explains) {
            return integers + afterImpacts;
        }
        return integers
                + decision.contributions().stream()
                        .map(contribution -> " " + contribution.impactInt())
                        .collect(joining())
                + afterImpacts
                + reasons(" adverse", decision.adverseReasons())
                + reasons(" favorable", decision.favorableReasons());
    }

    private String findings(Unusual unusual) {
        StringBuilder text = new StringBuilder(" " + unusual.unseen().size());
        for (int i = 0; i < columns.size(); i++) {
            String column = columns.get(i);
            text.append(unusual.missing().contains(column) ? " " + (i + 1) + "M" : "")
                    .append(unusual.unseen().contains(column) ? " " + (i + 1) + "U" : "")
                    .append(unusual.outOfRange().contains(column) ? " " + (i + 1) + "O" : "");
        }
        return text.toString();
    }

    private String reasons(String side, List<Reason> reasons) {
        return reasons.stream()
                .map(reason -> " " + bracketed(reason.code()) + " " + reason.impactInt())
                .collect(joining("", side, ""));
    }

    /** A COBOL field cannot tell trailing spaces from its padding. */
    private String bracketed(String text) {
        return padsText ? message(text.replaceFirst(" +\\z", "")) : "[" + text + "]";
    }
}
