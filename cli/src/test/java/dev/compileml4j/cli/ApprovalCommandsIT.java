package dev.compileml4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.testkit.Prerequisite;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import dev.compileml4j.testkit.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code sign}, and the commands that require approval, with the keys and signatures of the real OpenSSL. */
class ApprovalCommandsIT {
    private static final String JAVA =
            "java -XX:TieredStopAtLevel=1 -cp '" + System.getProperty("java.class.path") + "'";

    @TempDir
    Path folder;

    private Workspace space;
    private Path envelope;
    private String hash;

    @BeforeEach
    void layOutAnArtifact() throws Exception {
        Prerequisite.require(Toolchain.JAVA.shell("openssl version", folder).exitCode() == 0, "openssl");
        space = new Workspace(folder);
        envelope = folder.resolve("decision.json.dsse");
        hash = Artifact.load(
                        Files.copy(Repository.root().resolve("docs/example.json"), folder.resolve("decision.json")))
                .hash();
    }

    private String shell(String script) throws Exception {
        return Toolchain.JAVA.succeeding(
                "set -eu\ncompileml() { " + JAVA + " " + Main.class.getName() + " \"$@\"; }\n" + script, folder);
    }

    private void makeKeys(String... names) throws Exception {
        for (String name : names) {
            shell("openssl genpkey -algorithm ed25519 -out N.key; openssl pkey -in N.key -pubout -out N.pub"
                    .replace("N", name));
        }
    }

    private Run succeeding(String command) {
        return Run.succeeding(space.arguments(command));
    }

    private String failing(int exitCode, String command) {
        return Run.failing(exitCode, space.arguments(command));
    }

    private JsonNode envelope() throws IOException {
        return TestJson.parse(Files.readString(envelope));
    }

    private void editEnvelope(Consumer<ObjectNode> change) throws IOException {
        ObjectNode json = (ObjectNode) envelope();
        change.accept(json);
        Files.writeString(envelope, json.toString());
    }

    private void rehash() throws IOException {
        Path file = folder.resolve("decision.json");
        Artifacts.seal(JsonReader.read(Files.readString(file).replace("60400", "60401")))
                .save(file);
        assertThat(Artifact.load(file).hash()).isNotEqualTo(hash);
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }

    private String statement() {
        return "{\"_type\":\"https://in-toto.io/Statement/v1\",\"subject\":[{\"name\":\"_\",\"digest\":{\"sha256\":\""
                + hash + "\"}}],\"predicateType\":\"urn:compileml4j:approval:v1\",\"predicate\":{}}";
    }

    @ParameterizedTest
    @CsvSource({
        "genpkey -algorithm ed25519 -out a.key, ''",
        "genpkey -algorithm ec -pkeyopt ec_paramgen_curve:P-256 -out a.key, -digest sha256",
        "genpkey -algorithm ec -pkeyopt ec_paramgen_curve:P-384 -out a.key, -digest sha384",
        "ecparam -genkey -name prime256v1 -out a.key, -digest sha256",
        "ecparam -genkey -name secp384r1 -noout -out a.key, -digest sha384",
        "genpkey -algorithm rsa -pkeyopt rsa_keygen_bits:3072 -out a.key, -digest sha256",
        "genrsa -traditional -out a.key 2048, -digest sha256"
    })
    void openSslChecksOursAndWeCheckItsSignature(String generate, String digest) throws Exception {
        shell("openssl " + generate + "; openssl pkey -in a.key -pubout -out a.pub");
        Files.writeString(
                folder.resolve("signed"),
                "DSSEv1 28 application/vnd.in-toto+json " + statement().length() + " " + statement());

        succeeding("sign decision.json --key a.key");
        assertThat(envelope().get("payload").asText())
                .isEqualTo(base64(statement().getBytes(UTF_8)));
        assertThat(shell("openssl pkey -pubin -in a.pub -outform DER | openssl dgst -sha256 -r"))
                .startsWith(envelope().at("/signatures/0/keyid").asText() + " ");
        Files.write(
                folder.resolve("ours"),
                Base64.getDecoder().decode(envelope().at("/signatures/0/sig").asText()));
        assertThat(shell("openssl pkeyutl -verify -pubin -inkey a.pub -rawin -in signed -sigfile ours " + digest))
                .contains("Verified Successfully");

        shell("openssl pkeyutl -sign -inkey a.key -rawin -in signed -out theirs " + digest);
        String theirs = base64(Files.readAllBytes(folder.resolve("theirs")));
        editEnvelope(json -> json.putArray("signatures").addObject().put("sig", theirs));
        Run verified = succeeding("verify decision.json --trust a.pub");
        assertThat(verified.out()).isEqualTo("OK " + hash + "\n");
        assertThat(verified.err()).contains("Signed by " + folder.resolve("a.pub"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "verify decision.json",
                "score decision.json --features 1,1 --out result.txt",
                "export decision.json --target sql --out result.txt"
            })
    void eachCommandRefusesWhatIsNotApproved(String command) throws Exception {
        makeKeys("a", "b", "stranger");
        Files.copy(folder.resolve("a.pub"), folder.resolve("copy.pub"));
        String both = command + " --trust a.pub --trust b.pub";
        assertThat(failing(1, both)).contains("decision.json: not approved", "there is no file");

        succeeding("sign decision.json --key stranger.key");
        assertThat(failing(1, both + " --min-signatures 1")).contains("and has none", "Untrusted");

        succeeding("sign decision.json --key a.key");
        editEnvelope(json -> ((ArrayNode) json.get("signatures")).add(json.at("/signatures/1")));
        assertThat(failing(1, both)).contains("needs 2", "has 1, by " + folder.resolve("a.pub"));
        assertThat(failing(2, command + " --trust a.pub --trust copy.pub")).contains("are the same key");
        assertThat(failing(2, both + " --min-signatures 0")).contains("from 1 to");
        assertThat(failing(2, both + " --min-signatures 3")).contains("from 1 to");
        assertThat(failing(2, command + " --min-signatures 1")).contains("needs --trust");
        assertThat(failing(2, command + " --expect " + hash.substring(0, 12))).contains("all 64");
        assertThat(failing(2, command + " --expect=")).contains("all 64");
        assertThat(failing(1, command + " --trust a.key")).contains("holds a private key", "-pubout");
        assertThat(folder.resolve("result.txt")).doesNotExist();

        succeeding(both + " --min-signatures 1");
        succeeding("sign decision.json --key b.key");
        succeeding(both + " --expect " + "0".repeat(64) + " --expect " + hash.toUpperCase(Locale.ROOT));

        Files.deleteIfExists(folder.resolve("result.txt"));
        rehash();
        assertThat(failing(1, both)).contains("is for another artifact, " + hash);
        assertThat(failing(1, command + " --expect " + hash)).contains("not the expected " + hash);
        assertThat(folder.resolve("result.txt")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "ecparam -genkey -name prime256v1 -out a.key, ec -in a.key -pubout -conv_form compressed",
        "ecparam -genkey -name secp384r1 -out a.key, ec -in a.key -pubout -conv_form compressed",
        "genrsa -out a.key 2048, rsa -in a.key -RSAPublicKey_out"
    })
    void aKeyInAnotherEncodingIsTheSameKey(String generate, String convert) throws Exception {
        shell("openssl " + generate + "; openssl pkey -in a.key -pubout >a.pub; openssl " + convert + " >other.pub");
        assertThat(Files.mismatch(folder.resolve("a.pub"), folder.resolve("other.pub")))
                .isNotNegative();
        succeeding("sign decision.json --key a.key");

        assertThat(succeeding("verify decision.json --trust other.pub").err())
                .contains(envelope().at("/signatures/0/keyid").asText());
        assertThat(failing(2, "verify decision.json --trust a.pub --trust other.pub"))
                .contains("are the same key");
    }

    @ParameterizedTest
    @CsvSource({
        "openssl genrsa 1024, RSA key of 1024 bits",
        "openssl genpkey -algorithm ed448, not supported",
        "openssl genpkey -algorithm x25519, not supported",
        "openssl genpkey -algorithm rsa-pss, not supported",
        "openssl ecparam -genkey -name secp256k1, not supported",
        "openssl ecparam -genkey -name prime256v1 -param_enc explicit, -ec_param_enc named_curve"
    })
    void aWeakOrForeignKeyIsRefusedOnBothSides(String generate, String words) throws Exception {
        shell(generate + " >a.key; openssl pkey -in a.key -pubout >a.pub");
        assertThat(failing(1, "sign decision.json --key a.key")).contains("a.key: ", words);
        assertThat(failing(1, "verify decision.json --trust a.pub")).contains("a.pub: ", words);
        assertThat(envelope).doesNotExist();
    }

    @Test
    void theConversionsThatErrorsNameDoWork() throws Exception {
        shell("""
                openssl ecparam -genkey -name prime256v1 -param_enc explicit >explicit.key
                openssl pkey -in explicit.key -ec_param_enc named_curve >a.key
                openssl pkey -in explicit.key -pubout | openssl pkey -ec_param_enc named_curve -pubin >named.pub
                openssl req -x509 -key a.key -subj /CN=risk -out a.crt
                openssl x509 -in a.crt -pubkey -noout >certified.pub
                openssl pkey -in a.key -pubout -outform DER >a.der
                openssl pkey -inform DER -in a.der -pubin >converted.pub
                cat named.pub certified.pub >two.pub
                cat named.pub a.key >pair.pub
                head -n 2 a.key >short.key
                head -c 65537 /dev/zero >large.key
                """);
        succeeding("sign decision.json --key a.key");
        for (String key : List.of("named.pub", "certified.pub", "converted.pub")) {
            succeeding("verify decision.json --trust " + key);
        }
        assertThat(failing(1, "verify decision.json --trust a.crt")).contains("openssl x509 -in CERTIFICATE -pubkey");
        assertThat(failing(1, "verify decision.json --trust a.der")).contains("openssl pkey -inform DER");
        assertThat(failing(1, "verify decision.json --trust two.pub")).contains("holds 2 keys");
        assertThat(failing(1, "verify decision.json --trust pair.pub")).contains("holds a private key");
        assertThat(failing(1, "sign decision.json --key named.pub")).contains("needs the private key");
        assertThat(failing(1, "sign decision.json --key short.key")).contains("cut short");
        assertThat(failing(1, "sign decision.json --key large.key")).contains("limit of 64 KiB");
        assertThat(failing(1, "sign decision.json --key absent.key")).contains("no such file");
    }

    @ParameterizedTest
    @ValueSource(strings = {"genpkey -algorithm ed25519 -aes256 -pass", "genrsa -traditional -aes256 -passout"})
    void aKeyWithAPassphraseSignsByTheCommandThatTheErrorGives(String generate) throws Exception {
        shell("openssl " + generate + " pass:secret >a.key; openssl pkey -in a.key -passin pass:secret -pubout >a.pub");
        List<String> advice =
                failing(1, "sign decision.json --key a.key").lines().toList();
        assertThat(advice.get(0)).contains("protected by a passphrase");

        shell(advice.get(1).replace(" | ", " -passin pass:secret | "));
        succeeding("verify decision.json --trust a.pub");
    }

    @Test
    void signersWhoSignAtOnceLoseNoSignature() throws Exception {
        List<String> names = List.of("a", "b", "c", "d", "e", "f");
        makeKeys(names.toArray(String[]::new));
        List<Callable<Run>> signings = new ArrayList<>();
        names.forEach(name -> signings.add(() -> space.run("sign decision.json --key " + name + ".key")));
        ExecutorService pool = Executors.newFixedThreadPool(names.size());
        try {
            for (Future<Run> run : pool.invokeAll(signings)) {
                assertThat(run.get().exitCode()).as(run.get().err()).isZero();
            }
        } finally {
            pool.shutdown();
        }
        succeeding("verify decision.json"
                + names.stream().map(name -> " --trust " + name + ".pub").collect(Collectors.joining()));
        assertThat(folder).isDirectoryNotContaining("glob:**.lock");
    }

    @Test
    void signChangesNothingThatItShouldNot() throws Exception {
        makeKeys("a", "b");
        String key = Files.readString(folder.resolve("b.key"));
        assertThat(failing(1, "sign decision.json --key a.key --expect " + "0".repeat(64)))
                .contains("not the expected");
        assertThat(envelope).doesNotExist();
        assertThat(failing(1, "sign decision.json --key b.key --signatures b.key"))
                .contains("left as it was");
        assertThat(folder.resolve("b.key")).hasContent(key);

        succeeding("sign decision.json --key a.key --expect " + hash);
        String signed = Files.readString(envelope);
        assertThat(succeeding("sign decision.json --key a.key").err()).contains("Nothing was added");
        assertThat(succeeding("verify decision.json").err()).contains("were not checked");
        assertThat(failing(1, "score decision.json --features 1,1 --trust a.pub --out a.pub"))
                .contains("a.pub");
        succeeding("verify decision.json --trust a.pub");

        String smuggled = statement().replace("}}]", "}},{\"digest\":{\"sha256\":\"" + "0".repeat(64) + "\"}}]");
        editEnvelope(json -> json.put("payload", base64(smuggled.getBytes(UTF_8))));
        assertThat(failing(1, "sign decision.json --key b.key")).contains("more than you have seen");

        Files.writeString(envelope, signed);
        rehash();
        assertThat(failing(1, "sign decision.json --key b.key")).contains("signatures of another artifact, " + hash);
        assertThat(envelope).hasContent(signed);
        assertThat(folder).isDirectoryNotContaining("glob:**.lock");

        succeeding("sign decision.json --key b.key --signatures new.dsse");
        succeeding("verify decision.json --trust b.pub --signatures new.dsse");
    }

    @Test
    void theManualRuns() throws Exception {
        assertThat(shell(blocks("sh"))).contains("Verified Successfully", statement());
        assertThat(envelope().get("signatures")).hasSize(3);
        assertThat(TestJson.parse(blocks("json").replace("HASH", hash))).isEqualTo(TestJson.parse(statement()));

        Files.writeString(folder.resolve("Manual.java"), """
                import dev.compileml4j.runtime.*;
                import java.nio.file.Path;
                import java.util.List;
                class Manual {
                    public static void main(String[] args) throws Exception {
                        %s
                        System.out.print(decider.artifact().hash());
                    }
                }
                """.formatted(blocks("java")));
        assertThat(shell(JAVA + " Manual.java")).isEqualTo(hash);
    }

    private static String blocks(String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(Repository.root().resolve("docs/approval.md")))
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
    }
}
