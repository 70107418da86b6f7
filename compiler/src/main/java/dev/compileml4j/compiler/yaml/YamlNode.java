package dev.compileml4j.compiler.yaml;

import java.util.List;

/** A part of a YAML document. A scalar keeps its text, so the labels {@code no}, {@code 01} and {@code 1.10} survive. */
sealed interface YamlNode {
    /** From 1. */
    int line();

    /** The nodes in it, itself included, with every alias written out. */
    long size();

    record Scalar(int line, String text, boolean quoted) implements YamlNode {
        @Override
        public long size() {
            return 1;
        }

        boolean isNothing() {
            return !quoted && (text.isEmpty() || text.equals("~") || text.equals("null"));
        }
    }

    record Items(int line, List<YamlNode> items, long size) implements YamlNode {}

    record Entries(int line, List<Entry> entries, long size) implements YamlNode {}

    record Entry(Scalar key, YamlNode value) {}
}
