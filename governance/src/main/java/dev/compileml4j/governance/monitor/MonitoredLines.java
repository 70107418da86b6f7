package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.governance.audit.ChainedEntry;
import dev.compileml4j.governance.audit.Deciders;
import dev.compileml4j.governance.audit.LineFaults;
import dev.compileml4j.governance.audit.LineReplay;
import dev.compileml4j.governance.audit.LogReader;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.log.ChainedLine;
import dev.compileml4j.runtime.log.LogFields;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Picks one artifact's decisions out of a chained log, and accounts for every line that it leaves out. */
final class MonitoredLines {
    private static final int MOST_NAMED = 5;

    /** The position counts through the rotated files. */
    record ChosenLine(long position, int bytes, ChainedEntry entry) {
        boolean holdsFeatures() {
            return entry.get(LogFields.RECORD).equals(Json.NULL);
        }
    }

    private final LogReader log;
    private final String name;
    private final Deciders deciders;
    private final boolean shadow;
    private final Set<String> otherArtifacts = new LinkedHashSet<>();
    private Optional<Boolean> ofFeatures = Optional.empty();
    private long ofOtherArtifacts;
    private long ofOtherRole;
    private long ofOtherForm;
    private boolean torn;

    /** The lines are either those that were served, or those that were decided in shadow. */
    MonitoredLines(LogReader log, String name, Decider decider, boolean shadow) {
        this.log = log;
        this.name = name;
        this.deciders = new Deciders(decider);
        this.shadow = shadow;
    }

    /** Empty at the end. The figures are those of deciding again, so a line that says otherwise is refused. */
    Optional<ChosenLine> next() {
        while (log.peek() != null) {
            LogReader.Entry entry = log.take();
            ChainedEntry line = entry.chained().orElseThrow(() -> unsound(entry, "the line is no part of the chain"));
            if (line.link().isEmpty() && line.members().isEmpty() && log.peek() == null) {
                torn = true;
            } else if (line.link().filter(ChainedLine::intact).isEmpty()
                    || line.members().isEmpty()) {
                throw unsound(entry, "the line was edited or damaged");
            } else if (isWanted(new ChosenLine(entry.position(), entry.bytes(), line))) {
                LineFaults faults = new LineFaults();
                LineReplay.check(line, deciders, faults);
                if (!faults.isEmpty()) {
                    throw unsound(entry, faults.list().get(0));
                }
                return Optional.of(new ChosenLine(entry.position(), entry.bytes(), line));
            }
        }
        return Optional.empty();
    }

    private boolean isWanted(ChosenLine line) {
        String hash = line.entry().artifactHash().orElse("");
        boolean own = hash.equals(deciders.artifact().hash());
        if (line.entry().isShadow() != shadow) {
            ofOtherRole += own ? 1 : 0;
            return false;
        } else if (!own) {
            ofOtherArtifacts++;
            if (otherArtifacts.size() <= MOST_NAMED) {
                otherArtifacts.add(LineFaults.brief(hash));
            }
            return false;
        }
        ofFeatures = ofFeatures.or(() -> Optional.of(line.holdsFeatures()));
        boolean sameForm = ofFeatures.orElseThrow() == line.holdsFeatures();
        ofOtherForm += sameForm ? 0 : 1;
        return sameForm;
    }

    private static TableException unsound(LogReader.Entry entry, String fault) {
        return new TableException(
                Problem.of(MonitorCode.UNREADABLE_DECISION, fault + ". Audit the log to see all that is wrong with it")
                        .inFile(entry.file())
                        .atLine(entry.line()));
    }

    /** For a log in which no line was chosen. */
    TableException nothingChosen() {
        Sentence fault = Sentence.of("the log has no " + role(shadow) + " decision of this artifact");
        for (Problem note : leftOut()) {
            fault = fault.then("; ").then(note.sentence());
        }
        return new TableException(
                Problem.of(MonitorCode.LOG_OF_ANOTHER_ARTIFACT, fault).inFile(name));
    }

    /** Of the lines so far. */
    List<Problem> leftOut() {
        List<Sentence> notes = new ArrayList<>();
        if (ofOtherArtifacts > 0) {
            String hashes = otherArtifacts.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                    + (otherArtifacts.size() > MOST_NAMED ? " and more" : "");
            notes.add(Sentence.of(count(ofOtherArtifacts) + " left out for being of another artifact: " + hashes
                    + ". Monitor each with its own; the log's .artifacts folder has a copy, named by its hash"));
        }
        if (ofOtherRole > 0) {
            notes.add(Sentence.of(count(ofOtherRole) + " left out, which this artifact "
                            + (shadow
                                    ? "served. Those are monitored without "
                                    : "decided in shadow. Those are monitored with "))
                    .then(Setting.SHADOW));
        }
        if (ofOtherForm > 0) {
            notes.add(Sentence.of(count(ofOtherForm) + " left out for holding "
                    + (ofFeatures.orElseThrow() ? "a record" : "numeric features")
                    + ", unlike the first. Keep the two kinds in separate logs"));
        }
        if (torn) {
            notes.add(Sentence.of("the last line is unfinished, and was left out"));
        }
        return notes.stream()
                .map(note -> Problem.of(MonitorCode.LINES_LEFT_OUT, note).inFile(name))
                .toList();
    }

    private static String role(boolean shadow) {
        return shadow ? "shadow" : "served";
    }

    private static String count(long lines) {
        return lines == 1 ? "1 line was" : String.format(Locale.ROOT, "%,d lines were", lines);
    }
}
