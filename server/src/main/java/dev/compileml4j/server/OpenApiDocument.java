package dev.compileml4j.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.InputColumn;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Describes the decision routes in OpenAPI 3.1. A resource has what never changes; the rest is each artifact's contract. */
final class OpenApiDocument {
    private final ServerSettings settings;
    private final JsonField template;

    OpenApiDocument(ServerSettings settings) throws IOException {
        this.settings = settings;
        try (InputStream in = Objects.requireNonNull(OpenApiDocument.class.getResourceAsStream("openapi.json"))) {
            this.template = JsonField.root(JsonReader.read(in));
        }
    }

    String of(List<ServedModel> models) {
        Json.Obj paths = Json.object();
        Json.Obj schemas = template.get("components").get("schemas").object();
        for (int index = 0; index < models.size(); index++) {
            ServedModel model = models.get(index);
            // A schema's name may have only a few ASCII characters, so it cannot be the model's.
            String suffix = index == 0 ? "" : String.valueOf(index + 1);
            String path = "/decide/" + URLEncoder.encode(model.name(), UTF_8).replace("+", "%20");
            paths = paths.with(index == 0 ? "/decide" : path, route(model, suffix));
            schemas = schemas.with("Record" + suffix, record(model.artifact()))
                    .with(
                            "Request" + suffix,
                            renamed(template.get("components").get("schemas").get("Request"), suffix))
                    .with("Decision" + suffix, decision(model.artifact()));
        }
        Json.Obj document = template.object()
                .with("info", template.get("info").object().with("version", settings.version()))
                .with("paths", paths)
                .with("components", template.get("components").object().with("schemas", schemas));
        return JsonWriter.indented(settings.listener().token().isPresent() ? document : document.without("security"));
    }

    private Json route(ServedModel model, String suffix) {
        String about =
                "Decided by " + model.name() + ", now " + model.artifact().hash() + ". A list may have up to "
                        + settings.limits().records() + " records, and a body "
                        + settings.limits().bodyBytes() + " bytes.";
        Json.Obj operation = renamed(template.get("paths").get("/decide").get("post"), suffix);
        return Json.object()
                .with("post", operation.with("operationId", "decide" + suffix).with("description", about));
    }

    /** A part of the template, with its references turned to one model's schemas. */
    private static Json.Obj renamed(JsonField part, String suffix) {
        String text = JsonWriter.compact(part.value())
                .replaceAll("(#/components/schemas/(Record|Request|Decision))\"", "$1" + suffix + "\"");
        return JsonField.root(JsonReader.read(text)).object();
    }

    private Json record(Artifact artifact) {
        Map<String, Json> properties = new LinkedHashMap<>();
        artifact.inputs().forEach(input -> properties.put(input.name(), schema(input)));
        return template.get("components")
                .get("schemas")
                .get("Record")
                .object()
                .with("required", Json.array(artifact.inputNames(), Json::of))
                .with("properties", new Json.Obj(properties));
    }

    /** A value outside the range, or an unknown label, is decided. So those are described, and not made constraints. */
    private static Json schema(InputColumn input) {
        String type = switch (input.type()) {
            case NUMBER -> "number";
            case BOOLEAN -> "boolean";
            case CATEGORY -> "string";
        };
        List<String> about = new ArrayList<>();
        input.unit().ifPresent(unit -> about.add("Counted in " + unit + "."));
        input.range()
                .ifPresent(range -> about.add("Seen in training from " + ShortestDouble.plain(range.least()) + " to "
                        + ShortestDouble.plain(range.greatest()) + "."));
        if (!input.specialValues().isEmpty()) {
            about.add(input.specialValues().stream()
                    .map(ShortestDouble::plain)
                    .collect(Collectors.joining(", ", "Special codes: ", ".")));
        }
        about.add(input.required() ? "It may not be missing." : "Null if missing.");
        Json.Obj schema = Json.object()
                .with("type", input.required() ? Json.of(type) : Json.array(List.of(type, "null"), Json::of));
        if (input.type() == InputColumn.Type.CATEGORY) {
            about.add(0, "The examples are the known labels.");
            schema = schema.with("examples", Json.array(input.labels(), Json::of));
        }
        return schema.with("description", String.join(" ", about));
    }

    private Json decision(Artifact artifact) {
        JsonField decision = template.get("components").get("schemas").get("Decision");
        JsonField all = decision.get("properties");
        Json.Obj properties = all.object()
                .with("band", all.get("band").object().with("examples", Json.array(artifact.bandLabels(), Json::of)));
        if (!artifact.hasPoints()) {
            properties = properties.without("points");
        }
        if (artifact.policy().isEmpty()) {
            properties = properties.without("action").without("notice");
        }
        return decision.object()
                .with("properties", settings.contributions() ? properties : properties.without("contributions"));
    }
}
