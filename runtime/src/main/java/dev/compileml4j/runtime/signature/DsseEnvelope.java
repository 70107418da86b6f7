package dev.compileml4j.runtime.signature;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.JsonWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** A DSSE 1.0 envelope: a payload, its type, and signatures of both. Every refusal is a {@link JsonException}. */
public final class DsseEnvelope {
    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_SIGNATURES = 100;

    /** Kept whole, so that adding a signature drops no field that another tool wrote. */
    private final Json.Obj document;

    private final String payloadType;
    private final byte[] payload;
    private final List<byte[]> signatures;

    private DsseEnvelope(Json json) {
        JsonField root = JsonField.root(json);
        this.document = root.object();
        this.payloadType = root.get("payloadType").text();
        this.payload = decode(root.get("payload"));
        List<JsonField> entries = root.get("signatures").items();
        if (entries.size() > MAX_SIGNATURES) {
            throw root.get("signatures").problem("an envelope holds at most " + MAX_SIGNATURES);
        }
        this.signatures =
                entries.stream().map(entry -> decode(entry.get("sig"))).toList();
    }

    /** An envelope that nobody has signed yet. */
    static DsseEnvelope around(String payloadType, byte[] payload) {
        return new DsseEnvelope(Json.object()
                .with("payloadType", payloadType)
                .with("payload", Base64.getEncoder().encodeToString(payload))
                .with("signatures", new Json.Array(List.of())));
    }

    /** Reads to the end of the stream, and leaves it open. */
    public static DsseEnvelope read(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw tooLarge();
        }
        return new DsseEnvelope(JsonReader.read(new ByteArrayInputStream(bytes)));
    }

    private static JsonException tooLarge() {
        return new JsonException("the document", "is larger than the limit of " + (MAX_BYTES >> 20) + " MiB");
    }

    /** The specification allows either alphabet. */
    private static byte[] decode(JsonField field) {
        try {
            return Base64.getDecoder().decode(field.text().replace('-', '+').replace('_', '/'));
        } catch (IllegalArgumentException e) {
            throw field.problem("is not base64");
        }
    }

    String payloadType() {
        return payloadType;
    }

    byte[] payload() {
        return payload.clone();
    }

    /** How many signatures it holds, whoever made them, and whether or not they are sound. */
    public int signatureCount() {
        return signatures.size();
    }

    /** Whether the two have the same payload and type, byte for byte. */
    public boolean saysTheSameAs(DsseEnvelope other) {
        return Arrays.equals(signedBytes(), other.signedBytes());
    }

    /** What a key signs: the specification's pre-authentication encoding. */
    byte[] signedBytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int typeBytes = payloadType.getBytes(UTF_8).length;
        bytes.writeBytes(("DSSEv1 " + typeBytes + " " + payloadType + " " + payload.length + " ").getBytes(UTF_8));
        bytes.writeBytes(payload);
        return bytes.toByteArray();
    }

    /**
     * Those of the keys that have signed, in their own order. Anyone can change a {@code keyid}, so none is read. A
     * signature counts for one key only, since a second ECDSA key can be made to fit it.
     */
    public List<VerifyingKey> signersAmong(List<VerifyingKey> keys) {
        byte[] message = signedBytes();
        List<VerifyingKey> signers = new ArrayList<>();
        List<byte[]> unused = new ArrayList<>(signatures);
        for (VerifyingKey key : keys) {
            // Every signature that fits is used up, so that a copy of one cannot count for another key.
            if (unused.removeIf(signature -> key.verifies(message, signature))) {
                signers.add(key);
            }
        }
        return List.copyOf(signers);
    }

    /** This envelope with one more signature. */
    public DsseEnvelope signedBy(SigningKey key) {
        List<Json> entries = new ArrayList<>();
        JsonField.root(document).get("signatures").items().forEach(entry -> entries.add(entry.value()));
        entries.add(Json.object()
                .with("keyid", key.publicHalf().id())
                .with("sig", Base64.getEncoder().encodeToString(key.sign(signedBytes()))));
        DsseEnvelope signed = new DsseEnvelope(document.with("signatures", new Json.Array(entries)));
        if (signed.toJson().getBytes(UTF_8).length > MAX_BYTES) {
            throw tooLarge();
        }
        return signed;
    }

    public String toJson() {
        return JsonWriter.indented(document);
    }
}
