package dev.compileml4j.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.runtime.InputColumn;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.List;

/** The routes of Open Inference Protocol v2. A model's version is its artifact's hash. */
record InferenceRoutes(ModelSlots models, Admission admission, LoggingDecider decider, ServerSettings settings) {
    private static final String PLATFORM = "compileml4j";

    void live(Context context) {
        answer(context, Json.object().with("live", true));
    }

    void ready(Context context) {
        readiness(context, Json.object().with("live", true));
    }

    void modelReady(Context context) {
        readiness(
                context,
                Json.object().with("name", model(models.of(context), context).name()));
    }

    private void readiness(Context context, Json.Obj about) {
        boolean ready = decider.isReady();
        answer(context.status(ready ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE), about.with("ready", ready));
    }

    void serverMetadata(Context context) {
        answer(
                context,
                Json.object()
                        .with("name", PLATFORM)
                        .with("version", settings.version())
                        .with("extensions", new Json.Array(List.of())));
    }

    void modelMetadata(Context context) {
        ServedModel model = model(models.of(context), context);
        answer(
                context,
                Json.object()
                        .with("name", model.name())
                        .with("versions", Json.array(List.of(model.artifact().hash()), Json::of))
                        .with("platform", PLATFORM)
                        .with("inputs", Json.array(model.artifact().inputs(), InferenceRoutes::described))
                        .with("outputs", new OutputTensors(model, List.of()).metadata()));
    }

    private static Json described(InputColumn input) {
        TensorType type = switch (input.type()) {
            case NUMBER -> TensorType.FP64;
            case BOOLEAN -> TensorType.BOOL;
            case CATEGORY -> TensorType.BYTES;
        };
        return OutputTensors.described(input.name(), type, -1);
    }

    void infer(Context context) {
        ModelSlot slot = models.of(context);
        admission.admit(context, body -> {
            InferenceRequest request =
                    InferenceRequest.read(body, context.header(InferenceRequest.JSON_LENGTH_HEADER), settings.limits());
            admission.withRoomFor(request.size(), () -> infer(request, slot, context));
        });
    }

    private void infer(InferenceRequest request, ModelSlot slot, Context context) {
        ServedModel model = model(slot, context);
        OutputTensors outputs = new OutputTensors(model, request.outputs());
        Json id = request.id() instanceof Json.Text ? request.id() : Json.of(JsonWriter.compact(request.id()));
        answer(
                context,
                Json.object()
                        .with("model_name", model.name())
                        .with("model_version", model.artifact().hash())
                        .with("id", id)
                        .with("outputs", outputs.of(decider.decide(slot, model, request.records(), context))));
    }

    private static ServedModel model(ModelSlot slot, Context context) {
        ServedModel model = slot.model();
        String hash = model.artifact().hash();
        if (!context.pathParamMap().getOrDefault("version", hash).equals(hash)) {
            throw new RefusedRequest(HttpStatus.NOT_FOUND, "that version is not in service. The model is now " + hash);
        }
        return model;
    }

    private static void answer(Context context, Json body) {
        context.result((JsonWriter.compact(body) + "\n").getBytes(UTF_8));
    }
}
