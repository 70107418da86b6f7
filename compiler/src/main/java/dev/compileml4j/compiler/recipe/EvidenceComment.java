package dev.compileml4j.compiler.recipe;

import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.model.card.CardLine;
import dev.compileml4j.model.card.CardScale;
import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.model.card.LineEvidence;
import dev.compileml4j.model.card.TableEvidence;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;

/** One column's lines as a text table, with their points and the evidence that the artifact records. */
final class EvidenceComment {
    /** A long list of labels is cut short here, since the groups below give it in full. */
    private static final int BIN_CHARS = 48;

    private EvidenceComment() {}

    static String of(Characteristic table, CardScale scale) {
        Optional<TableEvidence> evidence = table.evidence();
        TextTable text = evidence.isPresent()
                ? new TextTable("<Bin", "Rows", "Bad rate", "WoE", "Points", "<")
                : new TextTable("<Bin", "Points", "<");
        for (int index = 0; index < table.lines().size(); index++) {
            CardLine line = table.lines().get(index);
            List<String> cells = new ArrayList<>(List.of(brief(line.describe())));
            if (evidence.isPresent()) {
                cells.addAll(figures(evidence.get(), evidence.get().lines().get(index)));
            }
            cells.add(scale.points(line.rawMicro()).toPlainString());
            cells.add(line.setByHand().isEmpty() ? "" : "by hand: " + line.setByHand());
            text.row(cells.toArray(String[]::new));
        }
        OptionalDouble value = evidence.map(TableEvidence::informationValue).orElse(OptionalDouble.empty());
        return text + (value.isPresent() ? String.format(Locale.ROOT, "IV %.3f", value.getAsDouble()) : "");
    }

    private static List<String> figures(TableEvidence table, LineEvidence line) {
        OptionalDouble woe = table.weightOfEvidence(line);
        return List.of(
                String.format(Locale.ROOT, "%,d", line.rows()),
                table.isWithheld(line)
                        ? "withheld"
                        : TextTable.percent(line.badRate().orElse(Double.NaN), 1),
                woe.isPresent() ? String.format(Locale.ROOT, "%.2f", woe.getAsDouble()) : "-");
    }

    private static String brief(String bin) {
        return bin.codePointCount(0, bin.length()) <= BIN_CHARS
                ? bin
                : bin.substring(0, bin.offsetByCodePoints(0, BIN_CHARS - 3)) + "...";
    }
}
