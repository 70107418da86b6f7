package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Tag;
import java.util.ArrayList;
import java.util.List;

/** One numbered part of the page, built from top to bottom. */
final class Section {
    /** The width, in pixels, of a chart that shares the page with another. */
    static final double HALF_WIDTH = 430;

    private final String id;
    private final String title;
    private final List<Tag> body = new ArrayList<>();

    Section(String id, String title) {
        this.id = id;
        this.title = title;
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
