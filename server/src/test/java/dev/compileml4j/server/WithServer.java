package dev.compileml4j.server;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a server of its own, which it may set up before it starts it. */
abstract class WithServer {
    @TempDir
    Path folder;

    TestServer it;

    @BeforeEach
    void prepare() throws IOException {
        it = new TestServer(folder);
    }

    @AfterEach
    void stop() throws IOException {
        it.close();
    }
}
