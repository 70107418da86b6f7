package dev.compileml4j.governance.audit;

import dev.compileml4j.runtime.log.ChainLink;

/**
 * Lines that stand together, each of which follows the one before it. An untouched log is one such run.
 *
 * @param follows the line that the first was written after
 * @param retraces whether it is known to have a line that an earlier run has too
 */
record LinkedRun(
        ChainLink follows,
        ChainLink first,
        LinePlace firstPlace,
        ChainLink last,
        LinePlace lastPlace,
        boolean retraces) {
    long size() {
        return last.seq() - first.seq() + 1;
    }

    LinkedRun through(ChainLink link, LinePlace place) {
        return new LinkedRun(follows, first, firstPlace, link, place, retraces);
    }

    LinkedRun retracing() {
        return new LinkedRun(follows, first, firstPlace, last, lastPlace, true);
    }
}
