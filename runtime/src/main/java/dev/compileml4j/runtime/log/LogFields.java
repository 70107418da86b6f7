package dev.compileml4j.runtime.log;

/** The members of a line. Version 1 of the log is a bare payload, and has none of them but the artifact's hash. */
public final class LogFields {
    public static final int CURRENT_VERSION = 2;

    public static final String VERSION = "log_version";
    public static final String ID = "id";
    public static final String TIME = "time";
    public static final String ARTIFACT_HASH = "artifact_hash";
    public static final String MODEL = "model";
    public static final String SHADOW = "shadow";
    public static final String TOP_K = "top_k";
    public static final String WRITTEN = "written";
    public static final String KEPT = "kept";
    public static final String RECORD = "record";
    public static final String FEATURES = "features";
    public static final String DECISION = "decision";
    public static final String SEQ = "seq";
    public static final String PREVIOUS = "previous";
    public static final String HASH = "hash";

    private LogFields() {}
}
