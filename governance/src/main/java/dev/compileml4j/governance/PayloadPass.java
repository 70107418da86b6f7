package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.BadRows;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.audit.ArtifactShelf;
import dev.compileml4j.governance.audit.AuditCounts;
import dev.compileml4j.governance.audit.Deciders;
import dev.compileml4j.governance.audit.LineFaults;
import dev.compileml4j.governance.audit.LogException;
import dev.compileml4j.governance.audit.LogReader;
import dev.compileml4j.governance.audit.LogReader.Entry;
import dev.compileml4j.governance.audit.NullTexts;
import dev.compileml4j.governance.audit.OmittedPoints;
import dev.compileml4j.governance.audit.OmittedPolicy;
import dev.compileml4j.governance.audit.PayloadArithmetic;
import dev.compileml4j.governance.audit.UnusualLists;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Unusual;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.PolicyRules;
import dev.compileml4j.scoring.scan.Binding;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.scoring.scan.ScoredTable;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Audits bare payloads, and the table beside them. The two advance together, so neither is held in memory. */
final class PayloadPass {
    private static final List<String> EXPLANATION_FIELDS = List.of(
            "baseline_micro",
            "attribution_sum_half_micro",
            "attribution_residual_half_micro",
            "reasons_negative",
            "reasons_positive",
            "contributions");

    private static final int MOST_PREPARED = 8;

    private record BadRow(Records records, int row, Problem cause) {
        long index() {
            return records.index(row);
        }
    }

    /** What the lines of one artifact have shown of their writer. */
    private record Habits(NullTexts nullTexts, UnusualLists lists, OmittedPoints points, OmittedPolicy policy) {}

    /** A payload that can be read, of an artifact that is there. */
    private record Known(Json.Obj payload, Decider decider, Habits habits) {}

    private final ArtifactShelf shelf;
    private final OptionalInt topK;
    private final LogReader log;
    private final AuditCounts counts;
    private final Function<Sentence.Mention, String> naming;
    private final Consumer<LogDifference> report;
    private final Map<String, Habits> habits = new LinkedHashMap<>();

    // These two hold their artifacts in memory, so only a few are kept.
    private final Map<String, PayloadArithmetic> arithmetic = new HashMap<>();
    private final Map<String, Binding> bindings = new HashMap<>();

    private final List<Problem> warnings = new ArrayList<>();
    private List<BrokenColumn> brokenFeed = List.of();
    private boolean anyPolicy;

    PayloadPass(
            ArtifactShelf shelf,
            OptionalInt topK,
            LogReader log,
            AuditCounts counts,
            Function<Sentence.Mention, String> naming,
            Consumer<LogDifference> report) {
        this.shelf = shelf;
        this.topK = topK;
        this.log = log;
        this.counts = counts;
        this.naming = naming;
        this.report = report;
        shelf.only().ifPresent(only -> habitsOf(only.artifact()));
    }

    /** Reads up to the first chained line, or to the end. */
    void run(Optional<TableSource> inputs) {
        inputs.ifPresent(this::replay);
        for (Entry next = log.peek(); next != null && next.chained().isEmpty(); next = log.peek()) {
            takeUnmatched(inputs.map(table -> "the table has no row left for this line"));
        }
        if (inputs.isPresent()) {
            nextPayload();
        } else if (counts.decisions() > 0) {
            Sentence unproven = Sentence.of("Without ")
                    .then(Setting.REPLAY)
                    .then(", the audit shows that each line adds up, not that it belongs to its input");
            warnings.add(Problem.of(EvidenceCode.NOT_REPLAYED, unproven));
            long partly = counts.withReasons() - counts.withContributions();
            if (partly > 0) {
                Sentence partial = Sentence.of(partly + " explained lines list no contributions, so their"
                        + " choice of reasons" + (anyPolicy ? ", notices" : "")
                        + " and display rounding could be checked only in part. Log with ");
                warnings.add(Problem.of(EvidenceCode.NO_CONTRIBUTIONS, partial.then(Setting.CONTRIBUTIONS)));
            }
        }
        for (Habits writer : habits.values()) {
            writer.points().warning().ifPresent(warnings::add);
            writer.policy().warning().ifPresent(warnings::add);
            writer.lists().warning().ifPresent(warnings::add);
        }
    }

    List<Problem> warnings() {
        return warnings;
    }

    List<BrokenColumn> brokenFeed() {
        return brokenFeed;
    }

    /** The next line that is to be matched with a row. */
    private @Nullable Entry nextPayload() {
        Entry next = log.peek();
        if (next != null && next.chained().isPresent()) {
            Sentence needless = Sentence.of("this line holds its own record, and is replayed from that. Leave out ")
                    .then(Setting.REPLAY);
            throw refusal(Problem.of(EvidenceCode.LOG_HAS_RECORDS, needless), next);
        }
        return next;
    }

    private static UncheckedIOException refusal(Problem problem, Entry entry) {
        return new UncheckedIOException(
                new LogException(problem.inFile(entry.file()).atLine(entry.line()), null));
    }

    private Optional<Decider> deciderOf(@Nullable Entry entry) {
        return Optional.ofNullable(entry)
                .flatMap(PayloadPass::citedHash)
                .flatMap(shelf::find)
                .map(this::decider);
    }

    private static Optional<String> citedHash(Entry entry) {
        return entry.payload().orElse(Json.object()).members().get("artifact_hash") instanceof Json.Text hash
                ? Optional.of(hash.value())
                : Optional.empty();
    }

    private Decider decider(Deciders deciders) {
        return topK.isPresent() ? deciders.withTopK(topK.getAsInt()) : deciders.given();
    }

    /** The table is scanned with the artifact of the first line. A line of another has its row decided by itself. */
    private void replay(TableSource inputs) {
        Entry first = nextPayload();
        Optional<Decider> scanning = shelf.only().map(this::decider).or(() -> deciderOf(first));
        if (scanning.isPresent()) {
            replay(inputs, scanning.get());
        } else if (first != null) {
            String cause = "the table is read with the artifact of the first line, which "
                    + citedHash(first).map(shelf::absence).orElse("names none");
            throw refusal(Problem.of(EvidenceCode.NO_ARTIFACTS, cause), first);
        }
    }

    private void replay(TableSource inputs, Decider scanning) {
        boolean encoded = inputs.holdsEncodedFeatures();
        // Reading the log takes far longer than scoring, so more threads would gain nothing.
        try (EvidenceScan scan =
                new EvidenceScan(scanning, inputs, ScanOptions.defaults().withThreads(1))) {
            ScoredTable table = scan.table();
            Deque<BadRow> rejected = new ArrayDeque<>();
            List<Problem> firstCause = new ArrayList<>();
            BadRows setAside = new BadRows(inputs);
            // A row that cannot be scored never stops an audit, since its log may rightly have no line for it.
            table.onRejection((records, row, fault) -> {
                if (table.setsRowsAside()) {
                    setAside.reject(records, row, fault);
                }
                if (firstCause.isEmpty()) {
                    firstCause.add(fault.problem());
                }
                rejected.add(new BadRow(records, row, fault.problem()));
            });
            ScanEvidence evidence = scan.run(block -> {
                for (int row = 0; row < block.size(); row++) {
                    passRejected(rejected, block.index(row), scanning, encoded);
                    replayRow(block, row, scanning, encoded);
                }
                passRejected(rejected, Long.MAX_VALUE, scanning, encoded);
            });

            brokenFeed = BrokenColumn.of(evidence.broken());
            warnings.addAll(evidence.warnings());
            setAside.finish(evidence.summary().rows()).ifPresent(warnings::add);
            for (Problem first : firstCause) {
                warnings.add(Problem.of(
                        EvidenceCode.ROWS_WITHOUT_DECISION,
                        evidence.summary().rejected() + " of the table's rows cannot be scored"
                                + (habits.size() > 1
                                        ? " by the artifact of the first line"
                                        : ", and should have no decision")
                                + ". The first: " + first.message(naming)));
            }
        }
    }

    private void passRejected(Deque<BadRow> rejected, long beforeRow, Decider scanning, boolean encoded) {
        while (!rejected.isEmpty() && rejected.getFirst().index() < beforeRow) {
            BadRow rejection = rejected.removeFirst();
            passStrays(rejection.index());
            otherThan(scanning)
                    .ifPresentOrElse(
                            other -> replayAlone(rejection.records(), rejection.row(), other, encoded),
                            () -> passUnscored(rejection.index(), rejection.cause()));
        }
    }

    /** A log that does not number its rows is taken to leave the rejected ones out. */
    private void passUnscored(long row, Problem cause) {
        Entry entry = nextPayload();
        if (entry != null && entry.row().equals(OptionalLong.of(row))) {
            takeUnmatched(Optional.of("its row cannot be scored: " + cause.message(naming)));
        }
    }

    private void passStrays(long row) {
        for (Entry entry = nextPayload(); entry != null && entry.row().orElse(row) < row; entry = nextPayload()) {
            takeUnmatched(Optional.of("its row, " + entry.row().getAsLong() + ", is repeated or out of order"));
        }
    }

    /** The next line's artifact, if it is not the one that scans the table. */
    private Optional<Decider> otherThan(Decider scanning) {
        return deciderOf(nextPayload()).filter(decider -> !decider.artifact().equals(scanning.artifact()));
    }

    private void replayRow(ScoredBlock block, int row, Decider scanning, boolean encoded) {
        passStrays(block.index(row));
        otherThan(scanning)
                .ifPresentOrElse(
                        other -> replayAlone(block.records(), block.recordRow(row), other, encoded),
                        () -> match(
                                block.index(row), () -> block.batch().toDecision(row), block.unusual(row), encoded));
    }

    private void replayAlone(Records records, int row, Decider decider, boolean encoded) {
        Features features = Artifacts.content(decider.artifact()).features();
        Binding binding = prepared(bindings, decider, () -> new Binding(features, records.header(), encoded));
        double[] values = new double[features.count()];
        Reading[] readings = new Reading[features.inputs().size()];
        try {
            binding.read(records, row, values, readings, 0);
        } catch (BadRowException bad) {
            passUnscored(records.index(row), bad.problem());
            return;
        }
        Unusual unusual = Reading.unusual(features.inputs(), readings, 0, Unusual.NONE, Unusual::new);
        match(records.index(row), () -> decider.decide(values), unusual, encoded);
    }

    private void match(long row, Supplier<Decision> decision, Unusual unusual, boolean encoded) {
        Entry next = nextPayload();
        if (next == null || next.row().orElse(row) > row) {
            report.accept(new LogDifference(
                    OptionalLong.empty(), OptionalLong.of(row), List.of("the log has no decision for this row")));
            return;
        }
        Entry entry = log.take();
        LineFaults faults = new LineFaults();
        Optional<Known> known = reAdd(entry, faults);
        known.ifPresent(line -> {
            Artifact artifact = line.decider().artifact();
            Json.Obj expected = isExplained(entry, artifact)
                    ? Artifacts.internals(artifact).payload(decision.get(), entry.has("contributions"))
                    : Artifacts.internals(artifact).payload(decision.get().score());
            faults.compare("", line.habits().policy().owed(expected), line.payload(), LineFaults.REPLAY);
            UnusualLists lists = line.habits().lists();
            lists.compare(entry, row, encoded ? lists.withLoggedLabels(unusual, entry) : unusual, faults);
            counts.countReplayed();
        });
        finish(entry, OptionalLong.of(row), known, faults);
    }

    private void takeUnmatched(Optional<String> fault) {
        Entry entry = log.take();
        LineFaults faults = new LineFaults();
        Optional<Known> known = reAdd(entry, faults);
        known.ifPresent(line -> line.habits().lists().checkAlone(line.payload(), faults));
        fault.ifPresent(text -> faults.add("row", text));
        finish(entry, OptionalLong.empty(), known, faults);
    }

    private Optional<Known> reAdd(Entry entry, LineFaults faults) {
        counts.countLine();
        Optional<Decider> found = deciderOf(entry);
        if (found.isEmpty()) {
            explainUnknown(entry, faults);
            return Optional.empty();
        }
        Decider decider = found.get();
        counts.countArtifact(decider.artifact().hash());
        Habits writer = habitsOf(decider.artifact());
        Json.Obj logged = writer.points()
                .fillIn(writer.nullTexts().withFallbacks(entry.payload().orElseThrow()));
        writer.policy().meet(logged);
        PayloadArithmetic sums = prepared(arithmetic, decider, () -> new PayloadArithmetic(decider, writer.policy()));
        try {
            JsonField payload = JsonField.root(logged);
            long rawMicro = payload.get("raw_micro").integer();
            sums.checkScore(logged, rawMicro, faults);
            if (isExplained(entry, decider.artifact())) {
                counts.countExplained(entry.has("contributions"));
                sums.checkExplanation(payload, rawMicro, faults);
            }
        } catch (JsonException e) {
            faults.add("", String.valueOf(e.getMessage()));
        } catch (ArithmeticException e) {
            faults.add("", "its integers are too large to add up in 64 bits");
        }
        return Optional.of(new Known(logged, decider, writer));
    }

    private void explainUnknown(Entry entry, LineFaults faults) {
        if (entry.payload().isEmpty()) {
            faults.add("", entry.problem());
        } else if (shelf.only().isPresent()) {
            Json cited = entry.payload().get().members().get("artifact_hash");
            faults.compare(
                    "artifact_hash", Json.of(shelf.only().get().artifact().hash()), cited, "the artifact");
        } else {
            faults.add(
                    "artifact_hash",
                    citedHash(entry)
                            .map(hash -> "the artifact " + LineFaults.brief(hash) + " " + shelf.absence(hash))
                            .orElse("is missing, or is not a hash"));
        }
    }

    private Habits habitsOf(Artifact artifact) {
        anyPolicy |= artifact.policy().isPresent();
        return habits.computeIfAbsent(
                artifact.hash(),
                hash -> new Habits(
                        new NullTexts(artifact),
                        new UnusualLists(
                                Artifacts.content(artifact).features(),
                                late -> report.accept(new LogDifference(
                                        OptionalLong.of(late.line()), OptionalLong.of(late.row()), late.faults()))),
                        new OmittedPoints(Artifacts.content(artifact)),
                        new OmittedPolicy(
                                Artifacts.content(artifact),
                                late -> report.accept(
                                        new LogDifference(OptionalLong.of(late.line()), late.row(), late.faults())))));
    }

    private static <T> T prepared(Map<String, T> byHash, Decider decider, Supplier<T> prepare) {
        if (byHash.size() > MOST_PREPARED) {
            byHash.clear();
        }
        return byHash.computeIfAbsent(decider.artifact().hash(), hash -> prepare.get());
    }

    /** Without a policy, a field named as the notice is the log's own. */
    private static boolean isExplained(Entry entry, Artifact artifact) {
        return EXPLANATION_FIELDS.stream().anyMatch(entry::has)
                || (artifact.policy().isPresent() && entry.has(PolicyRules.NOTICE_FIELD));
    }

    private void finish(Entry entry, OptionalLong row, Optional<Known> known, LineFaults faults) {
        if (faults.isEmpty()) {
            known.orElseThrow().habits().policy().pass(entry.line(), row);
        } else {
            report.accept(new LogDifference(OptionalLong.of(entry.line()), row, faults.list()));
        }
    }
}
