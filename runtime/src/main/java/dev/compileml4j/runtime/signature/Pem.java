package dev.compileml4j.runtime.signature;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.InvalidKeyException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One block of a PEM file. No message ever quotes its body, which may be a secret. */
public final class Pem {
    static final String SSH_KEY = "is an SSH key. Make a key for approvals with: openssl genpkey -algorithm ed25519";

    private static final int MAX_BYTES = 64 << 10;
    private static final Pattern BEGIN = Pattern.compile("-----BEGIN ([A-Z0-9 ]{1,40})-----");

    private final String label;
    private final String body;

    private Pem(String label, String body) {
        this.label = label;
        this.body = body;
    }

    /** The text of a key file. */
    public static String text(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(file + ": is a folder, not a key");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return text(in, file.toString());
        }
    }

    /** The text of a key on a stream, which stays open. */
    public static String text(InputStream in, String source) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new IOException(source + ": is larger than the limit of " + (MAX_BYTES >> 10) + " KiB for a key");
        }
        return new String(bytes, ISO_8859_1);
    }

    /** At least one block. Text between blocks is passed over, as are the parameters that lead some EC keys. */
    static List<Pem> blocks(String text) throws InvalidKeyException {
        List<Pem> blocks = new ArrayList<>();
        Matcher begin = BEGIN.matcher(text);
        int end = 0;
        while (begin.find(end)) {
            String label = begin.group(1);
            String last = "-----END " + label + "-----";
            end = text.indexOf(last, begin.end());
            if (end < 0) {
                throw Der.damaged();
            }
            if (!label.equals("EC PARAMETERS")) {
                blocks.add(new Pem(label, text.substring(begin.end(), end)));
            }
            end += last.length();
        }
        if (blocks.isEmpty()) {
            throw new InvalidKeyException(withoutKey(text));
        }
        return blocks;
    }

    private static String withoutKey(String text) {
        if (text.isBlank()) {
            return "is empty, so it holds no key";
        }
        if (text.startsWith("ssh-") || text.startsWith("ecdsa-sha2-")) {
            return SSH_KEY;
        }
        return "holds no key in PEM form, which starts with -----BEGIN. A key in DER form is converted with:"
                + " openssl pkey -inform DER -in KEY (and -pubin for a public key)";
    }

    String label() {
        return label;
    }

    boolean isPrivateKey() {
        return label.endsWith("PRIVATE KEY");
    }

    boolean isEncrypted() {
        return label.startsWith("ENCRYPTED") || body.contains("Proc-Type:");
    }

    Der der() throws InvalidKeyException {
        try {
            return Der.read(Base64.getDecoder().decode(body.replaceAll("\\s", "")));
        } catch (IllegalArgumentException notBase64) {
            throw Der.damaged();
        }
    }
}
