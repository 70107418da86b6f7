package dev.compileml4j.governance.documentation;

/** One named line of a model's documentation. */
public record Fact(String name, String text) {}
