package dev.compileml4j.governance.audit;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.ArtifactException;
import dev.compileml4j.runtime.Decider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The artifacts in a folder and in the folders directly in it. A file's name proves nothing, so each is loaded and
 * verified, but only until the hash that is wanted turns up. Only the latest used stay in memory.
 */
public final class ArtifactFolder implements ArtifactShelf {
    private static final Pattern HASH = Pattern.compile("[0-9a-f]{64}");
    private static final int MOST_LOADED = 64;

    /** Of the files. An artifact in memory takes several times its file's size. */
    private static final long MOST_LOADED_BYTES = Runtime.getRuntime().maxMemory() / 32;

    private static final int MOST_REFUSALS = 1000;

    private record Loaded(Deciders deciders, long fileBytes) {}

    private final Path folder;
    private final Deque<Path> unread;
    private final Map<String, Path> fileByHash = new HashMap<>();
    private final Map<String, Loaded> loaded = new LinkedHashMap<>(16, 0.75f, true);
    private final List<String> refusals = new ArrayList<>();
    private long loadedBytes;

    public ArtifactFolder(Path folder) throws IOException {
        this.folder = folder;
        List<Path> entries = list(folder);
        unread = new ArrayDeque<>(entries);
        for (Path entry : entries) {
            if (Files.isDirectory(entry) && Files.isReadable(entry)) {
                unread.addAll(list(entry));
            }
        }
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }

    @Override
    public Optional<Deciders> find(String hash) {
        Loaded held = loaded.get(hash);
        if (held != null) {
            return Optional.of(held.deciders());
        }
        if (!HASH.matcher(hash).matches()) {
            return Optional.empty();
        }
        Path known = fileByHash.remove(hash);
        Path named = folder.resolve(hash + ".json");
        if (known != null) {
            unread.addFirst(known);
        } else if (unread.remove(named)) {
            unread.addFirst(named);
        }
        while (!unread.isEmpty()) {
            Path file = unread.remove();
            Optional<Artifact> artifact = load(file);
            artifact.ifPresent(found -> fileByHash.putIfAbsent(found.hash(), file));
            if (artifact.isPresent() && artifact.get().hash().equals(hash)) {
                return Optional.of(hold(artifact.get(), file));
            }
        }
        return Optional.empty();
    }

    private Optional<Artifact> load(Path file) {
        try {
            return Files.isRegularFile(file) && Files.isReadable(file)
                    ? Optional.of(Artifact.load(file))
                    : Optional.empty();
        } catch (ArtifactException refused) {
            String cause = String.valueOf(refused.getMessage());
            if (refusals.size() < MOST_REFUSALS && HASH.matcher(cause).find()) {
                refusals.add(cause);
            }
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(LogException.unreadable(file.toString(), 0, e));
        }
    }

    private Deciders hold(Artifact artifact, Path file) {
        Loaded latest =
                new Loaded(new Deciders(Decider.of(artifact)), file.toFile().length());
        loaded.put(artifact.hash(), latest);
        loadedBytes += latest.fileBytes();
        // Two always stay, since a champion's lines and a challenger's take turns.
        Iterator<Loaded> oldest = loaded.values().iterator();
        while (loaded.size() > 2 && (loaded.size() > MOST_LOADED || loadedBytes > MOST_LOADED_BYTES)) {
            loadedBytes -= oldest.next().fileBytes();
            oldest.remove();
        }
        return latest.deciders();
    }

    @Override
    public String absence(String hash) {
        return "is not in " + folder
                + refusals.stream()
                        .filter(cause -> HASH.matcher(hash).matches() && cause.contains(hash))
                        .findFirst()
                        .map(cause -> ". A file that claims to be it was refused: " + cause)
                        .orElse("");
    }

    @Override
    public Optional<Deciders> only() {
        return Optional.empty();
    }
}
