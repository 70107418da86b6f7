package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.markup.Element;
import dev.compileml4j.governance.report.markup.Table;
import java.util.ArrayList;
import java.util.List;

/** One numbered part of the page, built from top to bottom. */
final class Section {
    /** The width, in pixels, of a chart that shares the page with another. */
    static final double HALF_WIDTH = 430;

    private final String id;
    private final String title;
    private final List<Element> body = new ArrayList<>();

    Section(String id, String title) {
        this.id = id;
        this.title = title;
    }

    Section lead(String text) {
        return add(Element.of("p", text).with("class", "lead"));
    }

    Section note(String text) {
        return add(Element.of("p", text).with("class", "note"));
    }

    Section warning(String text) {
        return add(Element.of("p", text).with("class", "warning"));
    }

    Section heading(String text) {
        return add(Element.of("h3", text));
    }

    Section table(Table table) {
        return add(table.toElement());
    }

    Section twoAcross(List<Element> figures) {
        return add(Element.div("across two").addAll(figures));
    }

    Section threeAcross(List<Element> figures) {
        return add(Element.div("across three").addAll(figures));
    }

    Section add(Element element) {
        body.add(element);
        return this;
    }

    static Element figure(String caption, Element content) {
        return Element.of("figure").add(Element.of("figcaption", caption)).add(content);
    }

    static Element figure(String caption, String detail, Element content) {
        return Element.of("figure")
                .add(Element.of("figcaption", caption).add(Element.of("span", detail)))
                .add(content);
    }

    Element link() {
        return Element.of("li").add(Element.of("a", title).with("href", "#" + id));
    }

    Element toElement(int number) {
        return Element.of("section")
                .with("id", id)
                .add(Element.of("h2").add(Element.of("span", number + " ")).text(title))
                .addAll(body);
    }
}
