package dev.compileml4j.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.runtime.json.JsonWriter;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.util.StringJoiner;

/** {@code POST /decide}: each record's payload, with the request's id before it. */
record DecideRoute(ModelSlots models, Admission admission, LoggingDecider decider, RequestLimits limits)
        implements Handler {
    @Override
    public void handle(Context context) {
        ModelSlot slot = models.of(context);
        admission.admit(context, body -> {
            DecideRequest request = DecideRequest.read(body, limits);
            admission.withRoomFor(request.records().size(), () -> answer(request, slot, context));
        });
    }

    private void answer(DecideRequest request, ModelSlot slot, Context context) {
        StringJoiner answer = request.isList() ? new StringJoiner(",", "[", "]\n") : new StringJoiner("", "", "\n");
        for (LoggingDecider.Decided decided : decider.decide(slot, slot.model(), request.records(), context)) {
            answer.add("{\"id\":" + JsonWriter.compact(decided.given().id()) + ","
                    + decided.payload().substring(1));
        }
        context.result(answer.toString().getBytes(UTF_8));
    }
}
