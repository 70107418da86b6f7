package dev.compileml4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.compiler.CompileListener;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.write.OutputFile;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Results go to standard output or a file; notes, warnings and progress go to standard error. All in UTF-8. */
final class Console implements CompileListener {
    private static final long REDRAW_NANOS = Duration.ofMillis(100).toNanos();
    private static final long QUIET_STAGE_NANOS = Duration.ofSeconds(2).toNanos();
    private static final int BAR_WIDTH = 24;
    private static final String ERASE_LINE = "\r\033[K";

    private final OutputStream out;
    private final PrintStream err;
    private final byte[] memoryAdvice;
    private final boolean terminal;
    private final boolean outIsTerminal;
    private final long startNanos = System.nanoTime();
    private long drawnNanos = startNanos;
    private boolean drawn;
    private boolean advised;
    private String announcedStage = "";
    private Runnable beforeEachResult = () -> {};

    Console(OutputStream out, OutputStream err, boolean terminal) {
        this(out, false, err, terminal);
    }

    Console(OutputStream out, boolean outIsTerminal, OutputStream err, boolean terminal) {
        this.outIsTerminal = outIsTerminal;
        this.out = out;
        this.err = new PrintStream(err, true, UTF_8);
        this.terminal = terminal;
        this.memoryAdvice = memoryAdvice(terminal);
    }

    /** The target, or standard output where it is null or {@code -}. It may not be one of the inputs. */
    OutputFile output(@Nullable Path target, Collection<Path> inputs) {
        OutputFile file = target == null || isStandardOutput(target)
                ? OutputFile.onto("standard output", out)
                : OutputFile.create(target, inputs);
        return file.beforeCommit(beforeEachResult);
    }

    /** The same for a result that is Parquet. */
    OutputFile parquetOutput(@Nullable Path target, Collection<Path> inputs) {
        return target == null || isStandardOutput(target)
                ? output(target, inputs)
                : OutputFile.createParquet(target, inputs).beforeCommit(beforeEachResult);
    }

    /** No output that is claimed from now on is put in its place until {@code step} has run. */
    void beforeEachResult(Runnable step) {
        beforeEachResult = step;
    }

    static boolean isStandardOutput(@Nullable Path target) {
        return target == null || target.toString().equals("-");
    }

    /** Whether a result for this target appears on a terminal. */
    boolean showsToAPerson(@Nullable Path target) {
        return outIsTerminal && isStandardOutput(target);
    }

    /** Writes a whole result to {@link #output}. */
    void write(@Nullable Path target, Collection<Path> inputs, String text) {
        try (OutputFile file = output(target, inputs)) {
            endProgress();
            file.write(text);
            file.commit();
        }
    }

    /** Writes a result to standard output, adding no newline. */
    void print(String text) {
        write(null, List.of(), text);
    }

    PrintWriter helpWriter() {
        return new PrintWriter(out, true, UTF_8);
    }

    synchronized void note(String message) {
        endProgress();
        err.println(message);
    }

    @Override
    public void warning(Problem problem) {
        warning(Flags.message(problem));
    }

    @Override
    public void warning(String message) {
        note("warning: " + message);
    }

    /** Several threads may run out at once, with the heap still full, so this speaks once and allocates nothing. */
    synchronized void adviseOnMemory() {
        if (!advised) {
            advised = true;
            drawn = false;
            err.write(memoryAdvice, 0, memoryAdvice.length);
        }
    }

    private static byte[] memoryAdvice(boolean terminal) {
        long mebibytes = Runtime.getRuntime().maxMemory() >> 20;
        return ((terminal ? ERASE_LINE : "") + "error: out of memory, with a heap of " + mebibytes
                        + " MB. Give Java more, for example JAVA_OPTS=-Xmx" + Math.max(1, mebibytes * 4 / 1024)
                        + "g, or use fewer rows or columns" + System.lineSeparator())
                .getBytes(UTF_8);
    }

    /** A bar on a terminal. Elsewhere, a line for each stage once the command has taken a while. */
    @Override
    public synchronized void progress(String stage, int done, int total) {
        if (terminal) {
            int filled = (int) ((long) BAR_WIDTH * Math.min(done, total) / Math.max(total, 1));
            draw("[" + "#".repeat(filled) + ".".repeat(BAR_WIDTH - filled) + "] " + stage);
        } else if (!stage.equals(announcedStage) && System.nanoTime() - startNanos > QUIET_STAGE_NANOS) {
            announcedStage = stage;
            err.println(stage + "...");
        }
    }

    /** The count and rate so far, on a terminal only. */
    synchronized void progressRows(long rows) {
        if (terminal) {
            double seconds = (System.nanoTime() - startNanos) / 1e9;
            draw(String.format(Locale.ROOT, "%,d rows, %,.0f a second", rows, rows / seconds));
        }
    }

    private void draw(String line) {
        if (System.nanoTime() - drawnNanos >= REDRAW_NANOS) {
            drawnNanos = System.nanoTime();
            drawn = true;
            err.print(ERASE_LINE + line);
            err.flush();
        }
    }

    synchronized void endProgress() {
        if (drawn) {
            drawn = false;
            err.print(ERASE_LINE);
            err.flush();
        }
    }
}
