package dev.compileml4j.formats.pmml;

/** A predicate or an expression, ready to be worked out. */
interface Calculation {
    Datum of(InputValues inputs);

    /** The result as a number, which is NaN if it is missing or invalid. */
    default double numberOf(InputValues inputs) {
        try {
            return of(inputs).number();
        } catch (Halt.Invalid e) {
            return Double.NaN;
        }
    }

    /** This calculation, worked out once for a record however many others refer to it. */
    default Calculation remembered() {
        return inputs -> inputs.remember(this);
    }
}
