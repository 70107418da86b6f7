package dev.compileml4j.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Swagger's parser reads the document, and a JSON Schema validator holds real requests and answers to it. */
class OpenApiIT extends WithServer {
    @Test
    void isValidAndDescribesEachModel() throws Exception {
        it.token = Optional.of("0123456789abcdef");
        it.models.add(new ServerSettings.NamedFile("car loans", Repository.fixture("compatibility/v2/decision.json")));
        it.start();
        String text = it.get("/openapi.json", "Authorization", "Bearer " + it.token.get())
                .response()
                .body();

        SwaggerParseResult parsed = new OpenAPIV3Parser().readContents(text, null, null);

        assertThat(parsed.getMessages()).isEmpty();
        assertThat(parsed.getOpenAPI().getPaths()).containsOnlyKeys("/decide", "/decide/car%20loans");
        assertThat(parsed.getOpenAPI().getSecurity()).hasSize(1);
        JsonNode document = TestJson.parse(text);
        assertThat(document.get("paths").get("/decide/car%20loans").findValuesAsText("$ref"))
                .containsOnly(
                        "#/components/schemas/Request2",
                        "#/components/schemas/Decision2",
                        "#/components/schemas/Refusal");
        JsonNode inputs = document.at("/components/schemas/Record2/properties");
        assertThat(inputs.at("/rate/description").asText()).contains("Counted in %");
        assertThat(inputs.at("/bureau/description").asText()).contains("Special codes: -9");
        assertThat(inputs.at("/owner/type")).hasToString("[\"boolean\",\"null\"]");
        assertThat(inputs.at("/town/examples").toString()).contains("São Paulo");
    }

    @Test
    void realRequestsAndAnswersFitIt() throws Exception {
        it.contributions = true;
        it.start();
        JsonNode document = it.get("/openapi.json").ok();
        // Closed, so that a field which the document forgets is a failure.
        for (String name : List.of("Decision", "Reason", "NoticeReason", "Contribution", "Refusal")) {
            ((ObjectNode) document.at("/components/schemas/" + name)).put("additionalProperties", false);
        }
        Schema request = schema(document, "/requestBody");
        String good = TestServer.applicants().stream()
                .map(record -> "{\"record\":" + record + "}")
                .toList()
                .toString();
        String bad = "{\"record\":" + TestServer.RECORD.replace("6500", "\"lots\"") + "}";

        assertThat(request.validate(good, InputFormat.JSON)).isEmpty();
        assertThat(request.validate(bad, InputFormat.JSON)).isNotEmpty();
        assertThat(schema(document, "/responses/200")
                        .validate(it.post("/decide", good).ok().toString(), InputFormat.JSON))
                .isEmpty();
        assertThat(schema(document, "/responses/422")
                        .validate(it.post("/decide", bad).response().body(), InputFormat.JSON))
                .isEmpty();
    }

    private static Schema schema(JsonNode document, String part) {
        ObjectNode schema = document.at("/paths/~1decide/post" + part + "/content/application~1json/schema")
                .deepCopy();
        schema.set("$defs", document.at("/components/schemas"));
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(schema.toString().replace("#/components/schemas/", "#/$defs/"));
    }
}
