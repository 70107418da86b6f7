package dev.compileml4j.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a chained log as {@code docs/decision-log.md} describes it, with none of the product's code. */
public final class LiteralLog {
    private LiteralLog() {}

    /** The lines of the rotated files and then of the current one. Fails unless they form one chain from line 1. */
    public static List<JsonNode> read(Path log) throws IOException {
        List<Path> files = new ArrayList<>();
        try (Stream<Path> siblings = Files.list(log.toAbsolutePath().getParent())) {
            siblings.filter(file -> file.getFileName()
                            .toString()
                            .matches(Pattern.quote(log.getFileName().toString()) + "\\.\\d{12}"))
                    .sorted()
                    .forEach(files::add);
        }
        files.add(log);
        List<JsonNode> lines = new ArrayList<>();
        String previous = "0".repeat(64);
        for (Path file : files) {
            for (String text : Files.readAllLines(file)) {
                JsonNode line = TestJson.parse(text);
                assertThat(line.get("seq").asLong()).isEqualTo(lines.size() + 1L);
                assertThat(line.get("previous").asText()).isEqualTo(previous);
                previous = sha256(text.substring(0, text.lastIndexOf(",\"hash\":")));
                assertThat(line.get("hash").asText()).isEqualTo(previous);
                lines.add(line);
            }
        }
        return lines;
    }

    private static String sha256(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
