package dev.compileml4j.formats.pmml;

/** A predicate or an expression, ready to be worked out. */
interface Calculation {
    Datum of(Applicant applicant);

    /** The result as a number, which is NaN if it is missing or invalid. */
    default double numberOf(Applicant applicant) {
        try {
            return of(applicant).number();
        } catch (Halt.Invalid e) {
            return Double.NaN;
        }
    }

    /** This calculation, worked out once for an applicant however many others refer to it. */
    default Calculation remembered() {
        return applicant -> applicant.remember(this);
    }
}
