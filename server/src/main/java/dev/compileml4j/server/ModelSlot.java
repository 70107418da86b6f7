package dev.compileml4j.server;

import dev.compileml4j.runtime.Approval;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A name's model in service, and the file that its replacement comes from. */
final class ModelSlot {
    /** Loads and checks a file. */
    interface Loader {
        ServedModel load(Path file) throws IOException;
    }

    /** Makes a model ready to be cited in the log and the metrics. */
    interface Keeper {
        void keep(ServedModel model) throws IOException;
    }

    /** A refusal may pass with no change to the file: the disk gets room, or callers send a new input. */
    private static final long RETRY_NANOS = Duration.ofSeconds(5).toNanos();

    private final Path file;
    private final Loader loader;
    private final RecentRecords recent = new RecentRecords();
    private volatile ServedModel model;
    private volatile String refusal = "";
    private List<Map<String, Object>> stamps;
    private long triedNanos;

    ModelSlot(Path file, Loader loader) throws IOException {
        this.file = file;
        this.loader = loader;
        this.stamps = stamps();
        this.model = loader.load(file);
    }

    ServedModel model() {
        return model;
    }

    RecentRecords recent() {
        return recent;
    }

    /** Whether the file now holds something that was not put in service. */
    boolean isRefusing() {
        return !refusal.isEmpty();
    }

    /** Swaps in the file if it has changed and is sound. One thread calls this. */
    void refresh(Keeper keeper, ServerEvents events) {
        List<Map<String, Object>> now = stamps();
        if (now.equals(stamps) && !(isRefusing() && System.nanoTime() - triedNanos > RETRY_NANOS)) {
            return;
        }
        stamps = now;
        triedNanos = System.nanoTime();
        ServedModel old = model;
        try {
            ServedModel next = loader.load(file);
            if (!next.artifact().equals(old.artifact())) {
                requireFitsCallers(next);
                keeper.keep(next);
                model = next;
                events.note(old.title() + ": " + next.artifact().hash() + " replaces "
                        + old.artifact().hash());
            }
            refusal = "";
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            String cause = e instanceof NoSuchFileException
                    ? file + ": there is no such file"
                    : String.valueOf(e.getMessage());
            if (!cause.equals(refusal)) {
                events.warning(old.title() + ": " + old.artifact().hash() + " stays in service. " + cause);
            }
            refusal = cause;
        }
    }

    private void requireFitsCallers(ServedModel next) throws IOException {
        Set<String> failing = recent.inputsFailing(model.decider(), next.decider());
        if (!failing.isEmpty()) {
            throw new IOException(file + ": it would refuse the latest requests, over " + String.join(", ", failing)
                    + ". It is swapped in once callers send what it needs, or at the next start");
        }
    }

    private List<Map<String, Object>> stamps() {
        return List.of(stamp(file), stamp(Approval.signaturesOf(file)));
    }

    /** A copy can keep a file's size and time of modification, but not its time of change. */
    private static Map<String, Object> stamp(Path file) {
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        try {
            return Files.readAttributes(file, (unix ? "unix:ctime," : "") + "lastModifiedTime,size,fileKey");
        } catch (IOException absent) {
            return Map.of();
        }
    }
}
