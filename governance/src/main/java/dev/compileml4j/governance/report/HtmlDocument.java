package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.markup.Tag;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The whole document. It has no script and loads nothing, and its content security policy holds it to that. */
final class HtmlDocument {
    private static final String POLICY = "default-src 'none'; style-src 'unsafe-inline'";

    private HtmlDocument() {}

    static String of(Optional<String> title, String hash, String subtitle, List<Section> sections) {
        Tag head = Tag.of("head")
                .add(Tag.of("meta").with("charset", "utf-8"))
                .add(Tag.of("meta")
                        .with("http-equiv", "Content-Security-Policy")
                        .with("content", POLICY))
                .add(Tag.of("meta").with("name", "viewport").with("content", "width=device-width, initial-scale=1"))
                .add(Tag.of(
                        "title",
                        title.map(name -> name + ": model report ").orElse("Model report ") + hash.substring(0, 12)))
                .add(Tag.of("style", styles() + runningFoot(hash)));
        Tag main = Tag.of("main")
                .add(Tag.of("header")
                        .add(Tag.of("h1", title.orElse("Model report")))
                        .add(Tag.of("p", subtitle))
                        .add(Tag.of("p", "Artifact SHA-256 ").add(Tag.of("code", hash))))
                .add(Tag.of("nav")
                        .add(Tag.of("ol")
                                .addAll(sections.stream().map(Section::link).toList())));
        for (int index = 0; index < sections.size(); index++) {
            main.add(sections.get(index).toTag(index + 1));
        }
        main.add(Tag.of(
                "footer", "Written by compileml4j. This report is evidence for a reviewer, and not an approval."));
        return "<!DOCTYPE html>\n"
                + Tag.of("html").with("lang", "en").add(head).add(Tag.of("body").add(main));
    }

    /** So that a loose page says which model it is of. A hash is hexadecimal, and so safe in a style sheet. */
    private static String runningFoot(String hash) {
        return "@page { @bottom-left { content: 'Artifact " + hash + "'; } }\n";
    }

    /** A browser does not unescape a style sheet, so this one has no character that {@link Tag} would escape. */
    private static String styles() {
        try (InputStream in = Objects.requireNonNull(HtmlDocument.class.getResourceAsStream("report.css"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
