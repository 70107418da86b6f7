package dev.compileml4j.server;

import dev.compileml4j.runtime.Approval;
import dev.compileml4j.runtime.access.ApprovedFile;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The server's models by name, and the first one's challenger. Only the operator's files ever fill them. */
final class ModelSlots {
    private final Map<String, ModelSlot> served = new LinkedHashMap<>();
    private final Optional<ModelSlot> shadow;

    ModelSlots(ServerSettings settings) throws IOException {
        for (ServerSettings.NamedFile model : settings.models()) {
            served.put(model.name(), slot(model.name(), model.file(), ServedModel.Role.SERVED, settings));
        }
        this.shadow = settings.shadow().isEmpty()
                ? Optional.empty()
                : Optional.of(slot(
                        settings.models().get(0).name(), settings.shadow().get(), ServedModel.Role.SHADOW, settings));
    }

    private static ModelSlot slot(String name, Path file, ServedModel.Role role, ServerSettings settings)
            throws IOException {
        Approval approval = role == ServedModel.Role.SERVED ? settings.approval() : Approval.none();
        return new ModelSlot(
                file, path -> ServedModel.of(name, role, ApprovedFile.load(path, approval), settings.contributions()));
    }

    /** The model that a route's {@code {name}} gives, or else the first. */
    ModelSlot of(Context context) {
        String name = context.pathParamMap().get("name");
        ModelSlot slot = name == null ? first() : served.get(name);
        if (slot == null) {
            throw new RefusedRequest(
                    HttpStatus.NOT_FOUND,
                    "there is no such model. The server has: " + String.join(", ", served.keySet()));
        }
        return slot;
    }

    Optional<ServedModel> challengerOf(ModelSlot slot) {
        return shadow.filter(unused -> slot.equals(first())).map(ModelSlot::model);
    }

    /** The models that answer, the first one first. */
    List<ServedModel> served() {
        return served.values().stream().map(ModelSlot::model).toList();
    }

    List<ModelSlot> all() {
        return Stream.concat(served.values().stream(), shadow.stream()).toList();
    }

    private ModelSlot first() {
        return served.values().iterator().next();
    }
}
