package dev.compileml4j.server;

import dev.compileml4j.runtime.Action;
import dev.compileml4j.runtime.InputColumn;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.log.LogWriter;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;

/** What Prometheus is told. Every label comes from an artifact or from the operator, so no caller can add a series. */
final class ServerMetrics {
    private static final String MODEL = "model";
    private static final String ROLE = "role";
    private static final String MISSING = "missing";
    private static final String UNSEEN = "unseen";
    private static final String OUT_OF_RANGE = "out_of_range";

    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final Counter decisions = counter("decisions", "Decisions that were logged", MODEL, ROLE);
    private final Counter bands = counter("bands", "Decisions in each band", MODEL, ROLE, "band");
    private final Counter actions = counter("actions", "Decisions with each action", MODEL, ROLE, "action");
    private final Counter unusual = counter(
            "unusual_inputs",
            "Decisions whose input was missing, unseen or out of range",
            MODEL,
            ROLE,
            "input",
            "kind");
    private final Counter refused = counter("refused_records", "Records that a model could not decide", MODEL, ROLE);
    private final Counter answers = counter("http_answers", "Answers with each status", "status");
    private final Counter logFailures = counter("log_failures", "Requests that failed for want of the log");
    private final Histogram seconds = Histogram.builder()
            .name("compileml_request_duration_seconds")
            .help("The time to answer a request for decisions, with its wait for the disk")
            .classicOnly()
            .classicUpperBounds(0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 10)
            .withoutExemplars()
            .register(registry);

    ServerMetrics(ModelSlots models, LogWriter log) {
        GaugeWithCallback.builder()
                .name("compileml_artifact")
                .help("1 for the artifact that each model has in service")
                .labelNames(MODEL, ROLE, "artifact_hash")
                .callback(gauge -> models.all().stream()
                        .map(ModelSlot::model)
                        .forEach(model -> gauge.call(
                                1,
                                model.name(),
                                model.role().spelling(),
                                model.artifact().hash())))
                .register(registry);
        GaugeWithCallback.builder()
                .name("compileml_swap_refused")
                .help("1 while a model's file holds something that was not put in service")
                .labelNames(MODEL, ROLE)
                .callback(gauge -> models.all()
                        .forEach(slot -> gauge.call(
                                slot.isRefusing() ? 1 : 0,
                                slot.model().name(),
                                slot.model().role().spelling())))
                .register(registry);
        GaugeWithCallback.builder()
                .name("compileml_log_seq")
                .help("The number of the last line on disk")
                .callback(gauge -> gauge.call((double) log.last().seq()))
                .register(registry);
    }

    private Counter counter(String name, String help, String... labels) {
        return Counter.builder()
                .name("compileml_" + name + "_total")
                .help(help)
                .labelNames(labels)
                .withoutExemplars()
                .register(registry);
    }

    /** Starts a model's series at 0. Prometheus would not see the rise of a series that first appears at 1. */
    void introduce(ServedModel model) {
        String name = model.name();
        String role = model.role().spelling();
        decisions.initLabelValues(name, role);
        refused.initLabelValues(name, role);
        model.artifact().bandLabels().forEach(band -> bands.initLabelValues(name, role, band));
        if (model.artifact().policy().isPresent()) {
            for (Action action : Action.values()) {
                actions.initLabelValues(name, role, action.spelling());
            }
        }
        for (InputColumn input : model.artifact().inputs()) {
            unusual.initLabelValues(name, role, input.name(), MISSING);
            if (input.range().isPresent()) {
                unusual.initLabelValues(name, role, input.name(), OUT_OF_RANGE);
            } else if (input.type() != InputColumn.Type.NUMBER) {
                unusual.initLabelValues(name, role, input.name(), UNSEEN);
            }
        }
    }

    void count(ServedModel model, Score score) {
        String name = model.name();
        String role = model.role().spelling();
        decisions.labelValues(name, role).inc();
        bands.labelValues(name, role, score.band()).inc();
        score.action()
                .ifPresent(action ->
                        actions.labelValues(name, role, action.spelling()).inc());
        countUnusual(model, score.unusual().missing(), MISSING);
        countUnusual(model, score.unusual().unseen(), UNSEEN);
        countUnusual(model, score.unusual().outOfRange(), OUT_OF_RANGE);
    }

    private void countUnusual(ServedModel model, List<String> inputs, String kind) {
        for (String input : inputs) {
            unusual.labelValues(model.name(), model.role().spelling(), input, kind)
                    .inc();
        }
    }

    void countRefused(ServedModel model, int records) {
        refused.labelValues(model.name(), model.role().spelling()).inc(records);
    }

    void countLogFailure() {
        logFailures.inc();
    }

    void countAnswer(Context context, float milliseconds) {
        answers.labelValues(Integer.toString(context.statusCode())).inc();
        if (context.method().equals(HandlerType.POST)) {
            seconds.observe(milliseconds / 1000.0);
        }
    }

    void scrape(Context context) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(text, registry.scrape());
        context.contentType(PrometheusTextFormatWriter.CONTENT_TYPE).result(text.toByteArray());
    }
}
