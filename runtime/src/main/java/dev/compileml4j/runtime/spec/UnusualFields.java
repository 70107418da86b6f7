package dev.compileml4j.runtime.spec;

/** The names under which every output lists a record's unusual inputs. */
public final class UnusualFields {
    public static final String MISSING = "missing_inputs";
    public static final String UNSEEN = "unseen_categories";
    public static final String OUT_OF_RANGE = "out_of_range";

    private UnusualFields() {}
}
