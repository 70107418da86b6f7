package dev.compileml4j.runtime.signature;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.JsonWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;

/** The in-toto statement that approves an artifact. Its subject is the canonical text, whose SHA-256 is the artifact's hash. */
public final class ApprovalStatement {
    private static final String PAYLOAD_TYPE = "application/vnd.in-toto+json";
    private static final String STATEMENT_TYPE = "https://in-toto.io/Statement/v1";
    private static final String PREDICATE_TYPE = "urn:compileml4j:approval:v1";

    private ApprovalStatement() {}

    /**
     * The statement, not yet signed. It holds no time and no file name, so every signer signs the same bytes. Those
     * bytes may never change, or a stored envelope could take no further signature.
     */
    public static DsseEnvelope about(String artifactHash) {
        Json subject =
                Json.object().with("name", "_").with("digest", Json.object().with("sha256", artifactHash));
        Json statement = Json.object()
                .with("_type", STATEMENT_TYPE)
                .with("subject", new Json.Array(List.of(subject)))
                .with("predicateType", PREDICATE_TYPE)
                .with("predicate", Json.object());
        return DsseEnvelope.around(PAYLOAD_TYPE, JsonWriter.compact(statement).getBytes(UTF_8));
    }

    /**
     * The hashes of the artifacts that an envelope claims to approve. Its signatures are not checked here.
     *
     * @throws JsonException if it says anything else, as a build's provenance or a test result does
     */
    public static List<String> hashesIn(DsseEnvelope envelope) throws IOException {
        JsonField.root(Json.object().with("payloadType", envelope.payloadType()))
                .get("payloadType")
                .requireText(PAYLOAD_TYPE);
        try {
            JsonField statement = JsonField.root(JsonReader.read(new ByteArrayInputStream(envelope.payload())));
            statement.get("_type").requireText(STATEMENT_TYPE);
            statement.get("predicateType").requireText(PREDICATE_TYPE);
            List<String> hashes = statement.get("subject").items().stream()
                    .flatMap(subject -> subject.get("digest").find("sha256").stream())
                    .map(ApprovalStatement::hash)
                    .toList();
            if (hashes.isEmpty()) {
                throw statement.get("subject").problem("has no sha256 digest");
            }
            return hashes;
        } catch (JsonException e) {
            throw new JsonException("in the payload", String.valueOf(e.getMessage()));
        }
    }

    private static String hash(JsonField digest) {
        if (!digest.text().matches("[0-9a-f]{64}")) {
            throw digest.expected("64 lower-case hex digits");
        }
        return digest.text();
    }
}
