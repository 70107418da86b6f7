package dev.compileml4j.export.pmml;

import static dev.compileml4j.export.pmml.PmmlMarkup.apply;

import dev.compileml4j.runtime.spec.Calibration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.dmg.pmml.DataType;
import org.dmg.pmml.Expression;
import org.dmg.pmml.FieldRef;

/**
 * The PD in parts per million. The standard's own interpolation is in floating point, and could round a half the other
 * way. Here every term is a whole number below 2^53, so the floor of the quotient is exact.
 */
final class PdExpression {
    /** Between two knots, the PD is {@code basePpm + floor((slope * latentMicro + offset) / divisor)}. */
    private record PdPiece(long basePpm, long slope, long offset, long divisor) {
        static PdPiece flat(long ppm) {
            return new PdPiece(ppm, 0, 0, 1);
        }

        /** It is restated from the least latent that it serves, since a knot may lie far below 0. */
        static PdPiece rising(long fromMicro, long fromPpm, long widthMicro, long risePpm) {
            long startMicro = Math.max(fromMicro, 0);
            long divisor = 2 * widthMicro;
            long atStart = 2 * risePpm * (startMicro - fromMicro) + widthMicro;
            return new PdPiece(
                    fromPpm + atStart / divisor, 2 * risePpm, atStart % divisor - 2 * risePpm * startMicro, divisor);
        }
    }

    private PdExpression() {}

    static Expression of(Calibration table, long microScale, String latentMicro) {
        List<Long> starts = new ArrayList<>();
        List<PdPiece> pieces =
                new ArrayList<>(List.of(PdPiece.flat(table.pdPpm().get(0))));
        for (int knot = 0; knot < table.fMicro().size() && table.fMicro().get(knot) <= microScale; knot++) {
            long micro = table.fMicro().get(knot);
            if (micro > 0) {
                starts.add(micro);
            } else {
                pieces.clear();
            }
            pieces.add(pieceFrom(knot, table));
        }
        StepLookup steps = new StepLookup(latentMicro, starts);
        Function<Function<PdPiece, Long>, Expression> term = part ->
                steps.of(pieces.stream().map(part).map(PmmlMarkup::whole).toList(), DataType.DOUBLE);
        if (pieces.stream().allMatch(piece -> piece.slope() == 0)) {
            return term.apply(PdPiece::basePpm);
        }
        Expression line = apply(
                "+", apply("*", term.apply(PdPiece::slope), new FieldRef(latentMicro)), term.apply(PdPiece::offset));
        return apply("+", term.apply(PdPiece::basePpm), apply("floor", apply("/", line, term.apply(PdPiece::divisor))));
    }

    private static PdPiece pieceFrom(int knot, Calibration table) {
        long micro = table.fMicro().get(knot);
        long ppm = table.pdPpm().get(knot);
        int next = knot + 1;
        if (next == table.fMicro().size() || table.mode() == Calibration.Mode.STEP) {
            return PdPiece.flat(ppm);
        }
        return PdPiece.rising(
                micro, ppm, table.fMicro().get(next) - micro, table.pdPpm().get(next) - ppm);
    }
}
