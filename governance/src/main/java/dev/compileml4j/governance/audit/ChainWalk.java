package dev.compileml4j.governance.audit;

import dev.compileml4j.runtime.log.ChainLink;
import dev.compileml4j.runtime.log.ChainedLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Follows a chain line by line, in bounded memory. It settles what a line's neighbours show, and gathers the rest into
 * runs for {@link ChainBreaks}.
 */
final class ChainWalk {
    private static final int REMEMBERED_LINES = 4096;

    /** Past these, what has been seen so far is explained without waiting for the end of the log. */
    private static final int MOST_RUNS = 2000;

    private static final int MOST_STRAYS = 1000;

    /** The ways in which a line can be unsound by itself. */
    private enum Damage {
        CHANGED("the line was edited: it no longer has the hash that it states"),
        UNLINKED("the line was edited or written out anew: it does not end with its seq, previous and hash"),
        UNREADABLE("the line was cut short or damaged: it is not a whole JSON object"),
        BARE("a line without a record or a link was put in the place of the chain's own");

        private final String account;

        Damage(String account) {
            this.account = account;
        }
    }

    /** An unsound line. Only the next sound one shows whether it was added, or stands where a line belongs. */
    private record Stray(LinePlace place, Damage damage, Optional<ChainedLine> stated) {}

    private final LineFindings findings;
    private final Optional<String> after;
    private final ChainBreaks breaks;
    private final List<LinkedRun> runs = new ArrayList<>();
    private final List<Stray> strays = new ArrayList<>();
    private final @Nullable ChainLink[] remembered = new ChainLink[REMEMBERED_LINES];
    private long strayCount;
    private @Nullable LinkedRun repeated;
    private @Nullable ChainLink first;
    private @Nullable ChainLink last;

    /** The hash is that of the line before the first, where earlier lines were archived. */
    ChainWalk(Optional<String> after, LineFindings findings) {
        this.findings = findings;
        this.after = after;
        this.breaks = new ChainBreaks(after, findings);
    }

    void add(LinePlace place, Optional<ChainedEntry> entry) {
        Optional<ChainedLine> stated = entry.flatMap(ChainedEntry::link);
        if (stated.isPresent() && stated.get().intact()) {
            addSound(place, stated.get());
        } else {
            endRepeat();
            if (strays.size() == MOST_STRAYS) {
                reportStraysAsDamage();
            }
            strays.add(new Stray(place, entry.map(ChainWalk::damageOf).orElse(Damage.BARE), stated));
            strayCount++;
        }
    }

    private static Damage damageOf(ChainedEntry entry) {
        if (entry.link().isPresent()) {
            return Damage.CHANGED;
        }
        return entry.members().isPresent() ? Damage.UNLINKED : Damage.UNREADABLE;
    }

    private void addSound(LinePlace place, ChainedLine line) {
        ChainLink link = line.link();
        int slot = (int) (link.seq() % REMEMBERED_LINES);
        boolean cameBefore = link.equals(remembered[slot]);
        if (cameBefore && !continuesRun(line)) {
            if (repeated == null || !repeated.last().equals(predecessor(line))) {
                endRepeat();
            }
            repeated = repeated == null ? runOf(place, line) : repeated.through(link, place);
            return;
        }
        endRepeat();
        remembered[slot] = link;
        if (!strays.isEmpty()) {
            settleStrays(line);
        }
        link(place, line);
        if (cameBefore) {
            runs.set(runs.size() - 1, open().retracing());
        }
        first = first == null ? link : first;
        last = link;
    }

    private void endRepeat() {
        if (repeated != null) {
            findings.addCause(
                    repeated.firstPlace(),
                    ChainBreaks.lines(repeated.size(), "is", "are") + " repeated: "
                            + ChainBreaks.seqs(
                                    repeated.first().seq(), repeated.last().seq()) + " came before");
            repeated = null;
        }
    }

    private void settleStrays(ChainedLine next) {
        ChainLink before = runs.isEmpty() ? ChainLink.START : open().last();
        boolean startsLog = runs.isEmpty() && after.isPresent() && after.get().equals(next.previous());
        LinePlace firstPlace = strays.get(0).place();
        LinePlace lastPlace = strays.get(strays.size() - 1).place();
        if (startsLog || before.equals(predecessor(next))) {
            findings.addCause(firstPlace, ChainBreaks.inserted(strays.size()));
            strays.clear();
        } else if (next.link().seq() == before.seq() + strayCount + 1) {
            // They stand where the chain has lines, whatever they now say of themselves.
            reportStraysAsDamage();
            if (runs.isEmpty()) {
                ChainLink unknown = new ChainLink(1, "");
                runs.add(new LinkedRun(before, unknown, firstPlace, unknown, firstPlace, false));
            }
            runs.set(runs.size() - 1, open().through(predecessor(next), lastPlace));
        } else {
            List<Stray> believed = List.copyOf(strays);
            reportStraysAsDamage();
            believed.forEach(stray -> stray.stated().ifPresent(line -> link(stray.place(), line)));
        }
        strayCount = 0;
    }

    private void reportStraysAsDamage() {
        strays.forEach(stray -> findings.addCause(stray.place(), stray.damage().account));
        strays.clear();
    }

    private void link(LinePlace place, ChainedLine line) {
        if (continuesRun(line)) {
            runs.set(runs.size() - 1, open().through(line.link(), place));
            return;
        }
        if (runs.size() == MOST_RUNS) {
            breaks.explain(runs);
            runs.clear();
        }
        runs.add(runOf(place, line));
    }

    private boolean continuesRun(ChainedLine line) {
        return !runs.isEmpty() && open().last().equals(predecessor(line));
    }

    private LinkedRun open() {
        return runs.get(runs.size() - 1);
    }

    private static LinkedRun runOf(LinePlace place, ChainedLine line) {
        return new LinkedRun(predecessor(line), line.link(), place, line.link(), place, false);
    }

    private static ChainLink predecessor(ChainedLine line) {
        return new ChainLink(line.link().seq() - 1, line.previous());
    }

    /** The seq is the one that a rotated file's name says that the chain reaches. */
    void finish(OptionalLong lastSeqInName) {
        endRepeat();
        for (Stray stray : strays) {
            if (stray.damage() == Damage.BARE) {
                findings.addCause(stray.place(), "the line was inserted: it has no record and no link to the chain");
            } else if (stray.damage() == Damage.UNREADABLE && stray.equals(strays.get(strays.size() - 1))) {
                findings.addCause(
                        stray.place(),
                        "the last line is torn: its writer stopped in the middle of it, or is still writing. The next"
                                + " writer to open the log sets it aside");
            }
        }
        reportStraysAsDamage();
        if (!runs.isEmpty()) {
            long reached = breaks.explain(runs) + strayCount;
            if (lastSeqInName.orElse(0) > reached) {
                breaks.reportCutTail(open().lastPlace(), reached + 1, lastSeqInName.getAsLong());
            }
        }
    }

    /** Of the first sound line. */
    Optional<ChainLink> first() {
        return Optional.ofNullable(first);
    }

    /** Of the last sound line. */
    Optional<ChainLink> last() {
        return Optional.ofNullable(last);
    }
}
