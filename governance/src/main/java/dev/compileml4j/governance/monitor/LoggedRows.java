package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.block.TableCode;
import dev.compileml4j.governance.audit.LogReader;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.stats.read.OutcomeReader;
import dev.compileml4j.stats.read.RowOutcome;
import dev.compileml4j.stats.read.RowWeights;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The decisions of a log of bare payloads, a line at a time. A chained log is read as a {@link LoggedTable}. */
public final class LoggedRows {
    private static final String KEPT = "kept";
    private static final int PPM = 1_000_000;
    private static final double[] NO_VALUES = {};
    private static final String NO_INPUTS =
            "A decision log holds no inputs, so there is no PSI of a feature, no rate of"
                    + " unusual values and no check of the feed.";
    private static final String NO_CONTRIBUTIONS =
            "Not every line of the log has its contributions, so the shift in score is not split by feature.";

    private final LogReader log;
    private final Artifact artifact;
    private final ArtifactContent content;
    private final ScanOptions options;
    private final Header header;
    private final RowWeights weights;
    private Optional<OutcomeReader> outcomes = Optional.empty();
    private boolean hasContributions = true;

    public LoggedRows(LogReader log, String name, Artifact artifact, ScanOptions options) {
        this.log = log;
        this.artifact = artifact;
        this.options = options;
        content = Artifacts.content(artifact);
        LogReader.Entry first = log.peek();
        if (first == null) {
            throw new TableException(Problem.of(EvidenceCode.EMPTY_LOG, "the log has no decisions to compare")
                    .inFile(name));
        }
        List<String> kept = read(
                first,
                payload -> payload.find(KEPT)
                        .map(cells -> List.copyOf(cells.members().keySet()))
                        .orElse(List.of()));
        header = Header.of(name, kept);
        weights = new RowWeights(
                header,
                options.weights(),
                new RecordedProvenance(content.metadata()).latestWeightColumn(),
                column -> require(column, Setting.WEIGHT_COLUMN));
    }

    /** The columns that were kept beside the first decision. */
    Header header() {
        return header;
    }

    int require(String column, Setting option) {
        return header.find(column).orElseThrow(() -> {
            String has = header.size() == 0 ? "keeps no columns" : "keeps only " + Records.quote(header.names());
            Sentence fault = Sentence.of("the log " + has + ", and ")
                    .then(option)
                    .then(" needs " + Records.quote(column) + ". Add it when scoring, with ")
                    .then(Setting.KEEP);
            return new TableException(header.problem(TableCode.NO_SUCH_COLUMN, column, fault));
        });
    }

    void requireOutcomes() {
        outcomes = options.outcomeColumn()
                .map(column -> new OutcomeReader(
                        header,
                        require(column, Setting.OUTCOME_COLUMN),
                        options.badValue().or(() -> new RecordedProvenance(content.metadata()).badValue(column))));
    }

    /** Refuses the log at the first line that is no decision of this artifact. */
    SourceFacts forEach(Consumer<MonitoredRow> rows) {
        boolean anyWeight = false;
        while (log.peek() != null) {
            MonitoredRow row = read(log.take(), this::row);
            if (row.weight() > 0) {
                anyWeight = true;
                rows.accept(row);
            }
        }
        if (!anyWeight) {
            throw weights.allZero();
        }
        return new SourceFacts(
                RowSource.LOG,
                weights.columnName(),
                hasContributions,
                List.of(),
                List.of(),
                List.of(),
                hasContributions ? List.of(NO_INPUTS) : List.of(NO_INPUTS, NO_CONTRIBUTIONS),
                Stream.concat(outcomes.flatMap(OutcomeReader::finish).stream(), weights.warning().stream())
                        .toList());
    }

    private <T> T read(LogReader.Entry entry, Function<JsonField, T> reader) {
        if (entry.chained().isPresent()) {
            String mixed = "a chained log starts here, after bare payloads. Monitor the two apart";
            throw refusal(entry, Problem.of(MonitorCode.UNREADABLE_DECISION, mixed));
        }
        JsonField payload = JsonField.root(entry.payload()
                .orElseThrow(() -> refusal(entry, Problem.of(MonitorCode.UNREADABLE_DECISION, entry.problem()))));
        try {
            String hash = payload.get("artifact_hash").text();
            if (!hash.equals(artifact.hash())) {
                throw refusal(
                        entry,
                        Problem.of(
                                MonitorCode.LOG_OF_ANOTHER_ARTIFACT,
                                "this decision is of the artifact " + Records.quote(brief(hash)) + ", and not of "
                                        + Records.quote(brief(artifact.hash()))
                                        + ". Monitor each artifact's lines with that artifact"));
            }
            return reader.apply(payload);
        } catch (JsonException odd) {
            throw refusal(entry, Problem.of(MonitorCode.UNREADABLE_DECISION, "not a decision: " + odd.getMessage()));
        } catch (BadRowException badCell) {
            throw refusal(entry, badCell.problem());
        }
    }

    private static String brief(String hash) {
        return hash.substring(0, Math.min(hash.length(), 12));
    }

    private TableException refusal(LogReader.Entry entry, Problem fault) {
        return new TableException(fault.inFile(entry.file()).atLine(entry.line()));
    }

    private MonitoredRow row(JsonField payload) {
        Records cells = Records.of(
                header,
                header.names().stream()
                        .map(column -> payload.get(KEPT).get(column).value())
                        .map(LoggedRows::text)
                        .toList());
        return new MonitoredRow(
                payload.get("raw_micro").integer(),
                payload.get("latent_int").integer(0, content.scale()),
                (int) payload.get("band_idx")
                        .integer(0, content.bands().labels().size() - 1),
                (int) payload.get("pd_ppm").integer(0, PPM),
                contributions(payload),
                NO_VALUES,
                outcomes.map(reader -> reader.read(cells, 0)).orElse(RowOutcome.UNKNOWN),
                weights.of(cells, 0),
                cells,
                0);
    }

    /** Scoring keeps cells as text. Another program may add an outcome as a number, or as null. */
    private static String text(Json cell) {
        if (cell instanceof Json.Text text) {
            return text.value();
        }
        return cell.equals(Json.NULL) ? "" : JsonWriter.compact(cell);
    }

    private long[] contributions(JsonField payload) {
        List<String> names = content.features().names();
        long[] halfMicro = new long[names.size()];
        hasContributions &= payload.has("contributions");
        if (hasContributions) {
            for (JsonField part : payload.get("contributions").items(names.size(), "feature")) {
                int feature = (int) part.get("index").integer(0, names.size() - 1);
                part.get("feature").requireText(names.get(feature));
                halfMicro[feature] = part.get("impact_half_micro").integer();
            }
        }
        return halfMicro;
    }
}
