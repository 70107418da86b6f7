package dev.compileml4j.server;

/** What the operator is told. No message holds a value from a record. */
public interface ServerEvents {
    void note(String message);

    void warning(String message);
}
