package dev.compileml4j.governance.audit;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.runtime.log.ChainLink;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Says why a log is several runs and not one. It names few causes: a line that was moved breaks the chain in three
 * places, and is one finding.
 */
final class ChainBreaks {
    private static final String REHASHED =
            "the line was edited and given a new hash, or the next one is from another log: the next line was written"
                    + " after a line with another hash";

    /**
     * The seqs for which a run counts, once those that other runs have too are taken out.
     *
     * @param trusted whether the hashes at its ends say anything more about its neighbours
     */
    private record Span(LinkedRun run, long from, long to, boolean trusted) {
        long size() {
            return to - from + 1;
        }
    }

    private final Optional<String> after;
    private final LineFindings findings;

    /** What the next runs should follow; null before the first. */
    private @Nullable ChainLink reached;

    ChainBreaks(Optional<String> after, LineFindings findings) {
        this.after = after;
        this.findings = findings;
    }

    /** Takes runs in the order of the log, and gives the highest seq that the chain has reached. */
    long explain(List<LinkedRun> runs) {
        ChainLink base = reached == null ? start(runs) : reached;
        Set<ChainLink> followed = runs.stream().map(LinkedRun::follows).collect(Collectors.toSet());
        List<Span> chain = new ArrayList<>();
        for (Span span : withoutForeignRuns(runs, base, followed)) {
            if (startsAgain(span.run(), chain, base, followed)) {
                explainChain(chain, base);
                chain.clear();
                base = ChainLink.START;
                findings.addGap(
                        span.run().firstPlace(),
                        Sentence.of("the chain starts again here, at seq 1: two logs were joined, or the writer"
                                + " began anew without its earlier files"));
            }
            chain.add(span);
        }
        ChainLink end = explainChain(chain, base);
        reached = end;
        return end.seq();
    }

    private ChainLink start(List<LinkedRun> runs) {
        if (after.isEmpty()) {
            return ChainLink.START;
        }
        for (LinkedRun run : runs) {
            if (run.follows().hash().equals(after.get())) {
                return run.follows();
            }
        }
        LinkedRun earliest = runs.stream()
                .min(Comparator.comparingLong(run -> run.first().seq()))
                .orElseThrow();
        findings.addGap(
                earliest.firstPlace(),
                Sentence.of("the log does not begin right after the line that ")
                        .then(Setting.AFTER)
                        .then(
                                earliest.first().seq() == 1
                                        ? " names: it begins at seq 1, and has no earlier lines"
                                        : " names: lines were removed before this one, or that is not the hash of seq "
                                                + earliest.follows().seq()));
        return earliest.follows();
    }

    /** A run that no other touches is not the log's own, if its neighbours make sense without it. */
    private List<Span> withoutForeignRuns(List<LinkedRun> runs, ChainLink base, Set<ChainLink> followed) {
        Set<ChainLink> ends = runs.stream().map(LinkedRun::last).collect(Collectors.toSet());
        List<Span> own = new ArrayList<>();
        ChainLink before = base;
        for (int i = 0; i < runs.size(); i++) {
            LinkedRun run = runs.get(i);
            boolean alone = i + 1 < runs.size()
                    && !followed.contains(run.last())
                    && !ends.contains(run.follows())
                    && !run.follows().equals(before)
                    && (i > 0 || run.size() == 1);
            if (alone && runs.get(i + 1).follows().equals(before)) {
                findings.addCause(run.firstPlace(), inserted(run.size()));
            } else if (alone && run.size() == 1 && runs.get(i + 1).follows().seq() == before.seq() + 1) {
                findings.addCause(
                        run.firstPlace(),
                        "the line was edited and given a new hash, or put in the place of another: it is linked to"
                                + " neither of its neighbours");
                before = runs.get(i + 1).follows();
                own.add(new Span(run, before.seq(), before.seq(), false));
            } else {
                before = run.last();
                own.add(new Span(run, run.first().seq(), before.seq(), true));
            }
        }
        return own;
    }

    /** Otherwise a first line among later ones is a copy, or was moved there. */
    private static boolean startsAgain(LinkedRun run, List<Span> chain, ChainLink base, Set<ChainLink> followed) {
        if (!run.follows().equals(ChainLink.START) || chain.isEmpty() || run.retraces()) {
            return false;
        }
        Optional<Span> opening = chain.stream().filter(span -> span.from() == 1).findFirst();
        return opening.map(span -> !span.run().first().equals(run.first()))
                .orElse(base.seq() > 0 || !followed.contains(run.last()));
    }

    private ChainLink explainChain(List<Span> chain, ChainLink base) {
        List<Span> bySeq = withoutRepeats(chain, base.seq());
        ChainLink before = base;
        Span earlier = null;
        for (Span span : bySeq) {
            LinkedRun run = span.run();
            if (span.from() > before.seq() + 1) {
                findings.addGap(run.firstPlace(), removed(before.seq() + 1, span.from() - 1));
            } else if (span.trusted() && !run.follows().equals(before)) {
                if (earlier == null) {
                    findings.addCause(
                            run.firstPlace(), "the line was not written after the one that should precede it");
                } else if (earlier.trusted()) {
                    findings.addCause(earlier.run().lastPlace(), REHASHED);
                }
            }
            before = new ChainLink(span.to(), run.last().hash());
            earlier = span;
        }
        findMoved(bySeq);
        return before;
    }

    /** Where two runs have a seq, the one that leads further is the log's own. The result is in the order of seq. */
    private List<Span> withoutRepeats(List<Span> chain, long baseSeq) {
        List<Span> furthestFirst = new ArrayList<>(chain);
        furthestFirst.sort(Comparator.comparingLong(Span::to).reversed().thenComparingLong(Span::from));
        List<Span> kept = new ArrayList<>();
        long taken = Long.MAX_VALUE;
        for (Span span : furthestFirst) {
            long from = Math.max(span.from(), baseSeq + 1);
            long to = Math.min(span.to(), taken - 1);
            if (from > to) {
                findings.addCause(
                        span.run().firstPlace(),
                        lines(span.size(), "was", "were") + " repeated or inserted: other lines account for "
                                + seqs(span.from(), span.to()));
                continue;
            }
            if (from > span.from()) {
                findings.addCause(
                        span.run().firstPlace(),
                        lines(from - span.from(), "was", "were") + " repeated or inserted: the chain had passed "
                                + seqs(span.from(), from - 1));
            }
            if (to < span.to()) {
                long surplus = span.to() - to;
                findings.addCause(
                        span.run().lastPlace(),
                        (surplus == 1 ? "the line was" : "this line and the " + (surplus - 1) + " before it were")
                                + " repeated or inserted: the chain goes on from another " + seqs(to + 1, span.to()));
            }
            kept.add(0, new Span(span.run(), from, to, span.trusted() && span.size() == to - from + 1));
            taken = from;
        }
        return kept;
    }

    /** The lines that stayed in place are the most that stand in the order of their seqs. */
    private void findMoved(List<Span> bySeq) {
        long[] mostInOrder = new long[bySeq.size()];
        int[] before = new int[bySeq.size()];
        int best = -1;
        for (int i = 0; i < bySeq.size(); i++) {
            before[i] = -1;
            for (int j = 0; j < i; j++) {
                if (position(bySeq.get(j)) < position(bySeq.get(i)) && mostInOrder[j] > mostInOrder[i]) {
                    mostInOrder[i] = mostInOrder[j];
                    before[i] = j;
                }
            }
            mostInOrder[i] += bySeq.get(i).size();
            best = best < 0 || mostInOrder[i] > mostInOrder[best] ? i : best;
        }
        for (int i = bySeq.size() - 1; i >= 0; i--) {
            Span span = bySeq.get(i);
            if (i == best) {
                best = before[i];
            } else {
                findings.addCause(
                        span.run().firstPlace(),
                        lines(span.size(), "is", "are") + " out of order: " + seqs(span.from(), span.to())
                                + (span.from() == 1
                                        ? " should come first"
                                        : " should follow seq " + (span.from() - 1)));
            }
        }
    }

    private static long position(Span span) {
        return span.run().firstPlace().position();
    }

    private static Sentence removed(long from, long to) {
        Sentence gap = Sentence.of(count(to - from + 1) + " removed before this one: " + seqs(from, to));
        return from > 1
                ? gap
                : gap.then(". If the start of the log was archived, give the hash of seq " + to + " with ")
                        .then(Setting.AFTER);
    }

    void reportCutTail(LinePlace last, long from, long to) {
        findings.addGap(
                last,
                Sentence.of(count(to - from + 1) + " removed after this one: " + seqs(from, to)
                        + ", which a rotated file is named after"));
    }

    private static String count(long lines) {
        return lines == 1 ? "1 line was" : String.format(Locale.ROOT, "%,d lines were", lines);
    }

    static String inserted(long count) {
        return lines(count, "was", "were") + " inserted: the chain is whole without " + (count == 1 ? "it" : "them");
    }

    /** The subject and verb of a sentence about a line and those that follow it. */
    static String lines(long count, String singular, String plural) {
        return count == 1
                ? "the line " + singular
                : String.format(Locale.ROOT, "this line and the %,d after it %s", count - 1, plural);
    }

    static String seqs(long from, long to) {
        return "seq " + from + (from == to ? "" : " to " + to);
    }
}
