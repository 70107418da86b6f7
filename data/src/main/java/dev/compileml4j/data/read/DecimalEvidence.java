package dev.compileml4j.data.read;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.TableSource.Dash;
import dev.compileml4j.data.TableSource.DecimalMark;
import dev.compileml4j.data.block.TextCells;
import dev.compileml4j.data.number.AmountText;
import dev.compileml4j.data.number.NumberSyntax;
import dev.compileml4j.data.number.NumberSyntax.Basis;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Works out a table's decimal mark from the first block whose cells prove one. Blocks pass through here in file order
 * on one thread, so the verdict on a cell never depends on timing.
 */
final class DecimalEvidence {
    private final IntPredicate isNumeric;
    private final Optional<Dash> dash;
    private @Nullable NumberSyntax settled;

    /** Money and percents may follow another convention than plain numbers, so they count only while no plain number proves a mark. */
    private @Nullable NumberSyntax ofAmounts;

    /** Only the cells of the columns that {@code isNumeric} accepts count as evidence. */
    DecimalEvidence(TableSource source, char delimiter, IntPredicate isNumeric) {
        this.isNumeric = isNumeric;
        this.dash = source.dash();
        if (source.decimalMark().isPresent()) {
            settled = NumberSyntax.stated(source.decimalMark().get());
        } else if (delimiter == ',') {
            settled = NumberSyntax.IMPLIED_POINT;
        }
    }

    NumberSyntax syntaxFor(TextCells block) {
        if (settled == null) {
            settled = weigh(block, NumberSyntax::proves);
        }
        if (settled == null && ofAmounts == null) {
            ofAmounts = weigh(block, DecimalEvidence::provedByAmount);
        }
        NumberSyntax syntax = settled != null ? settled : ofAmounts;
        return (syntax == null ? NumberSyntax.UNKNOWN : syntax).withDash(dash);
    }

    private static @Nullable DecimalMark provedByAmount(String cell) {
        AmountText amount = AmountText.of(cell);
        return amount != null && amount.isMoneyOrPercent() ? NumberSyntax.proves(amount.digits()) : null;
    }

    private @Nullable NumberSyntax weigh(TextCells block, Function<String, @Nullable DecimalMark> proof) {
        int points = 0;
        int commas = 0;
        for (int row = 0; row < block.rows(); row++) {
            for (int column = 0; column < block.width(row); column++) {
                int cell = block.cell(row, column);
                if (block.hasPointOrComma(cell) && isNumeric.test(column) && block.fault(row) == null) {
                    DecimalMark proved = proof.apply(block.text(cell));
                    points += proved == DecimalMark.POINT ? 1 : 0;
                    commas += proved == DecimalMark.COMMA ? 1 : 0;
                }
            }
        }
        if (points + commas == 0) {
            return null;
        }
        return new NumberSyntax(
                commas > points ? DecimalMark.COMMA : DecimalMark.POINT,
                points > 0 && commas > 0 ? Basis.UNSETTLED : Basis.IMPLIED);
    }
}
