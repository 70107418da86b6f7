package dev.compileml4j.server;

import dev.compileml4j.runtime.Approval;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * All that a server is started with.
 *
 * @param models the first answers requests that name none
 * @param shadow a challenger to the first model
 * @param approval what each model must have, at the start and at each swap. A challenger needs none
 * @param contributions whether each decision lists every feature's contribution
 * @param version the program's, for the metadata
 */
public record ServerSettings(
        List<NamedFile> models,
        Optional<Path> shadow,
        Approval approval,
        Path log,
        long rotateBytes,
        boolean contributions,
        Listener listener,
        RequestLimits limits,
        String version) {
    /** An artifact's file, and what requests call it. */
    public record NamedFile(String name, Path file) {}

    /** Refuses names that a route could not tell apart. */
    public ServerSettings {
        models = List.copyOf(models);
        Set<String> names = new HashSet<>();
        for (NamedFile model : models) {
            if (!model.name().matches("[^/\\\\%\\p{Cc}]+") || model.name().matches("\\.\\.?")) {
                throw new IllegalArgumentException(
                        "'" + model.name() + "' cannot be part of a URL. Give the model another name");
            }
            if (!names.add(model.name())) {
                throw new IllegalArgumentException(
                        "two models are called '" + model.name() + "'. Give each a name of its own");
            }
        }
    }
}
