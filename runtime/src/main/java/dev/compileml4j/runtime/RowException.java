package dev.compileml4j.runtime;

import java.util.List;
import java.util.stream.Collectors;

/** A row that cannot be decided. The message names each feature or column at fault. Other rows are unaffected. */
public final class RowException extends RuntimeException {
    private static final long serialVersionUID = 1;

    @SuppressWarnings("serial") // An unmodifiable list is serializable.
    private final List<Fault> faults;

    /** For a fault in the record as a whole. */
    public RowException(String message) {
        this(List.of(new Fault(Fault.Code.MALFORMED, "", message)));
    }

    RowException(List<Fault> faults) {
        super(faults.stream().map(Fault::message).collect(Collectors.joining("\n")));
        this.faults = List.copyOf(faults);
    }

    /** All of the row's faults, in the order of the artifact's inputs. */
    public List<Fault> faults() {
        return faults;
    }
}
