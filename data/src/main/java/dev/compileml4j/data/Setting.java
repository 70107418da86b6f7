package dev.compileml4j.data;

/**
 * An option that a {@link Problem} can point to. A library does not know what its caller calls an option, so it names
 * one of these, and each front end spells it in its own way.
 */
public enum Setting {
    TABLE("table"),
    ENCODING("withEncoding"),
    DELIMITER("withDelimiter"),
    DECIMAL_MARK("withDecimalMark"),
    EMPTY_ROWS("withEmptyRows"),
    COLUMN_NAMES("withColumnNames"),
    DASH("withDash"),
    ENCODED("withEncodedFeatures"),
    ACCEPT_SHIFT("withAcceptedShift"),
    REJECTS("withRejects"),

    OUTCOME_COLUMN("outcomeColumn"),
    BAD_VALUE("badValue"),
    WEIGHT_COLUMN("weightColumn"),
    UNWEIGHTED("unweighted"),
    TEACHER_COLUMN("teacherColumn"),
    ENTITY_COLUMN("entityColumn"),
    DATE_COLUMN("dateColumn"),
    COUNT_COLUMN("countColumn"),
    RECIPE("recipe"),
    STYLE("style"),
    BASE_POINTS("basePoints"),
    BASE_ODDS("baseOdds"),
    PDO("pdo"),
    MIN_BIN_ROWS("minBinRows"),
    MIN_BIN_SHARE("minBinShare"),
    PROHIBITED("prohibited"),
    ONLY("only"),
    IGNORE("ignore"),
    INCLUDE("include"),
    CATEGORICAL("categorical"),
    SPECIAL_VALUES("specialValues"),
    MODEL("model"),
    MODE("mode"),
    TREES("trees"),
    DEPTH("depth"),
    MONOTONE("monotone"),
    BASELINE("baseline"),
    REJECT_MISSING("rejectMissing"),
    THRESHOLD_DECIMALS("thresholdDecimals"),
    BAND_METHOD("bandMethod"),
    BANDS("bands"),
    MIN_BAND_SHARE("minBandShare"),
    BAND_EDGES("bandEdges"),
    BAND_PDS("bandPds"),
    BAND_POINTS("bandPoints"),
    BAND_LABELS("bandLabels"),
    REASONS("reasons"),
    REASONS_TEMPLATE("ReasonsTemplate.print"),
    TOP_K("topK"),
    CUTOFF("cutoff"),
    CUTOFF_POINTS("cutoffPoints"),
    APPROVAL_RATE("approvalRate"),
    REFER_FROM("referFrom"),
    REFER_POINTS("referPoints"),
    REFER_RATE("referRate"),
    FIFTH_REASON("fifthReason"),
    ALLOW_SUPPRESSED("allowSuppressed"),
    LAST_RESORT("lastResort"),
    EXPOSURE_COLUMN("exposureColumn"),
    LGD("lossGivenDefault"),
    CHANGE("change"),
    CHANGE_LIMIT("atLeast/atMost"),
    MAX_CHANGE("maxChange"),
    STEP("step"),
    ALLOW("allow"),
    BAND("band"),
    REFERENCE_TABLE("referenceTable"),
    SEARCH_LIMIT("searchLimit"),
    OUT("folder"),
    THREADS("threads"),

    CHAMPION("champion"),
    CHAMPION_COLUMN("championColumn"),
    CHAMPION_HIGHER("championHigher"),
    CHAMPION_MISSING("championMissing"),
    SEGMENT_COLUMN("segmentColumn"),
    CHAMPION_GINI("championGini"),
    LIMIT("limit"),
    REPLAY("replaying"),
    JSON_LINES("Decision.toJson"),
    CONTRIBUTIONS("Decision.toJson"),
    ID_COLUMN("idColumn"),
    DEVELOPMENT("development"),
    DEVELOPMENT_AUC("developmentAuc"),
    SIGNIFICANCE("significance"),
    GROUP_COLUMN("groupColumn"),
    REFERENCE_GROUP("referenceGroup"),
    NEAR_POINTS("nearPoints"),

    PERIOD_COLUMN("periodColumn"),
    PERIOD("period"),
    REFERENCE("compare"),
    KEEP("keep"),
    EXPLAIN("withReasons"),
    COLUMN_MAP("withColumns");

    private final String javaName;

    Setting(String javaName) {
        this.javaName = javaName;
    }

    /** The method or argument that sets it in the Java libraries. */
    public String javaName() {
        return javaName;
    }
}
