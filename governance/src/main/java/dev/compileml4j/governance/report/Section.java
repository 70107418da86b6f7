package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Tag;
import java.util.ArrayList;
import java.util.List;

/**
 * One numbered part of the page, built from top to bottom. A section also says what needs attention, with {@link
 * #mustAct} and {@link #review}, and the page opens with those sentences, each linked to its section.
 *
 * <p>To add a section:
 *
 * <ol>
 *   <li>write a public {@code XSection.of(result)} in this package, with an id that {@link Contents} lists;
 *   <li>give {@code Report.Builder} its option and {@code ReportCollectors} its collector, and there add its problems to the warnings and its section to {@code added};
 *   <li>in {@code ReportCommand}, pass its flag to the builder.
 * </ol>
 */
public final class Section {
    /** The width, in pixels, of a chart that shares the page with another. */
    static final double HALF_WIDTH = 430;

    private final String id;
    private final String title;
    private final List<Tag> body = new ArrayList<>();
    private final List<SectionFinding> findings = new ArrayList<>();
    private final List<String> unexamined = new ArrayList<>();

    Section(String id, String title) {
        this.id = id;
        this.title = title;
    }

    /** Raises a fault that should stop an approval or further use, in one plain sentence that stands alone. */
    Section mustAct(String sentence) {
        findings.add(new SectionFinding(true, sentence, id, title));
        return this;
    }

    /** Raises something for a reviewer to weigh, in one plain sentence that stands alone. */
    Section review(String sentence) {
        findings.add(new SectionFinding(false, sentence, id, title));
        return this;
    }

    /** Names what this section could not look at, as a phrase in lower case: "calibration, for lack of outcomes". */
    Section notExamined(String phrase) {
        unexamined.add(phrase);
        return this;
    }

    String id() {
        return id;
    }

    List<SectionFinding> findings() {
        return List.copyOf(findings);
    }

    List<String> unexamined() {
        return List.copyOf(unexamined);
    }

    Section lead(String text) {
        return add(Tag.of("p", text).with("class", "lead"));
    }

    Section note(String text) {
        return add(Tag.of("p", text).with("class", "note"));
    }

    Section warning(String text) {
        return add(Tag.of("p", text).with("class", "warning"));
    }

    Section heading(String text) {
        return add(Tag.of("h3", text));
    }

    Section table(HtmlTable table) {
        return add(table.toTag());
    }

    Section twoAcross(List<Tag> figures) {
        return add(Tag.div("across two").addAll(figures));
    }

    Section add(Tag element) {
        body.add(element);
        return this;
    }

    static Tag figure(String caption, Tag content) {
        return Tag.of("figure").add(Tag.of("figcaption", caption)).add(content);
    }

    static Tag figure(String caption, String detail, Tag content) {
        return Tag.of("figure")
                .add(Tag.of("figcaption", caption).add(Tag.of("span", detail)))
                .add(content);
    }

    Tag link() {
        return Tag.of("li").add(Tag.of("a", title).with("href", "#" + id));
    }

    Tag toTag(int number) {
        return Tag.of("section")
                .with("id", id)
                .add(Tag.of("h2").add(Tag.of("span", number + " ")).text(title))
                .addAll(body);
    }
}
