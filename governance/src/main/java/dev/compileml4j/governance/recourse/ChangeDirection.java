package dev.compileml4j.governance.recourse;

/** Which way a number may move. */
public enum ChangeDirection {
    ANY,
    UP,
    DOWN;

    boolean allows(boolean rise) {
        return this == ANY || rise == (this == UP);
    }
}
