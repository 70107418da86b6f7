package dev.compileml4j.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Every route, who may call it, and how a failure is answered. */
record ServerRoutes(
        ServerSettings settings,
        ModelSlots models,
        LoggingDecider decider,
        ServerMetrics metrics,
        OpenApiDocument openApi,
        ServerEvents events) {
    void applyTo(JavalinConfig config) {
        config.http.defaultContentType = ContentType.JSON;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        config.http.prefer405over404 = true;
        config.requestLogger.http(metrics::countAnswer);
        addRoutes(config.routes);
        config.routes.exception(RefusedRequest.class, RefusedRequest::answer);
        config.routes.exception(HttpResponseException.class, ServerRoutes::answerNoRoute);
        config.routes.exception(
                Exception.class, (fault, context) -> report(fault).answer(context));
        config.router.javaLangErrorHandler(
                (response, fault) -> response.setStatus(report(fault).status().getCode()));
    }

    private void addRoutes(RoutesConfig routes) {
        AccessGuard guard = new AccessGuard(settings.listener());
        Admission admission = new Admission(settings.limits());
        InferenceRoutes inference = new InferenceRoutes(models, admission, decider, settings);
        Handler decide = guard.guarding(new DecideRoute(models, admission, decider, settings.limits()));

        // A platform's probes carry no token, and these two tell nothing of a model.
        routes.get("/v2/health/live", inference::live);
        routes.get("/v2/health/ready", inference::ready);

        routes.post("/decide", decide);
        routes.post("/decide/{name}", decide);
        routes.get("/metrics", guard.guarding(metrics::scrape));
        routes.get(
                "/openapi.json",
                guard.guarding(
                        context -> context.result(openApi.of(models.served()).getBytes(UTF_8))));
        routes.get("/v2", guard.guarding(inference::serverMetadata));
        for (String model : List.of("/v2/models/{name}", "/v2/models/{name}/versions/{version}")) {
            routes.get(model, guard.guarding(inference::modelMetadata));
            routes.get(model + "/ready", guard.guarding(inference::modelReady));
            routes.post(model + "/infer", guard.guarding(inference::infer));
        }
    }

    private static void answerNoRoute(HttpResponseException unmatched, Context context) {
        HttpStatus status = HttpStatus.forStatus(unmatched.getStatus());
        String allowed = String.join(", ", unmatched.getDetails().values());
        if (status == HttpStatus.METHOD_NOT_ALLOWED) {
            new RefusedRequest(status, "this route takes " + allowed).answer(context.header("Allow", allowed));
        } else {
            new RefusedRequest(
                            status,
                            "there is no such route. Try POST /decide, GET /openapi.json or GET /v2/health/ready")
                    .answer(context);
        }
    }

    /** An exception's message may quote a record, so only its type and its trace are told. */
    private RefusedRequest report(Throwable fault) {
        events.warning(Arrays.stream(fault.getStackTrace())
                .map(String::valueOf)
                .collect(Collectors.joining(
                        "\n\tat ", "a request failed with " + fault.getClass().getName() + "\n\tat ", "")));
        return new RefusedRequest(
                HttpStatus.INTERNAL_SERVER_ERROR, "this is a fault in the server, not in the request");
    }
}
