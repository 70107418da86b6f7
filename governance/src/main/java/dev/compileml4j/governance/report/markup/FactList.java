package dev.compileml4j.governance.report.markup;

/** Names in a narrow column, each beside its text. */
public final class FactList {
    private final Tag list = Tag.of("dl");

    public void add(String name, String text) {
        list.add(Tag.of("dt", name)).add(Tag.of("dd", text));
    }

    /** The remark follows the text, in a lighter colour. */
    public void add(String name, String text, String remark) {
        list.add(Tag.of("dt", name))
                .add(Tag.of("dd", text).add(Tag.of("span", remark).with("class", "note")));
    }

    public Tag toTag() {
        return list;
    }
}
