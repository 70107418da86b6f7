package dev.compileml4j.data.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.TableException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
    @TempDir
    Path folder;

    @Test
    void theOldFileStaysUntilTheCommit() throws IOException {
        Path target = Files.writeString(folder.resolve("out.csv"), "old");
        try (OutputFile file = OutputFile.create(target, List.of())) {
            file.write("new".repeat(100_000));
            file.finish();
        }
        assertThat(target).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("out.csv");
        OutputFile.save(target, List.of(), "new");
        assertThat(target).hasContent("new");
        assertThat(folder.toFile().list()).containsExactly("out.csv");
    }

    @Test
    void aTableNamedGzIsCompressed() throws IOException {
        Path target = folder.resolve("out.csv.gz");
        OutputFile.save(target, List.of(), "a,b\n");
        try (InputStream unpacked = new GZIPInputStream(Files.newInputStream(target))) {
            assertThat(unpacked).hasContent("a,b\n");
        }
    }

    @Test
    void aBadPathGetsItsCause() {
        assertThatThrownBy(() -> OutputFile.create(folder, List.of()))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("is a folder");
        assertThatThrownBy(() -> OutputFile.create(folder.resolve("no/out.csv"), List.of()))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("folder does not exist");
        assertThatThrownBy(() -> OutputFile.create(folder.resolve("new"), List.of(folder.resolve("./new"))))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("same file");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void anInputIsRefusedUnderAnyName() throws IOException {
        Path input = Files.writeString(folder.resolve("in.csv"), "data");
        Path symbolic = Files.createSymbolicLink(folder.resolve("symbolic"), input);
        for (Path alias : List.of(input, symbolic, Files.createLink(folder.resolve("hard"), input))) {
            assertThatThrownBy(() -> OutputFile.save(alias, List.of(input), "x"))
                    .isInstanceOf(TableException.class)
                    .hasMessageContaining("same file");
        }
        assertThat(input).hasContent("data");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void linksAndPermissionsSurvive() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("latest"), Path.of("real"));
        Path real = folder.resolve("real");
        OutputFile.save(link, List.of(), "first");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        OutputFile.save(link, List.of(), "second");
        assertThat(link).isSymbolicLink();
        assertThat(real).hasContent("second");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aNamedPipeIsWrittenInPlace() throws Exception {
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        CompletableFuture<Void> writing = CompletableFuture.runAsync(() -> OutputFile.save(pipe, List.of(), "text"));
        try (InputStream reading = Files.newInputStream(pipe)) {
            assertThat(reading.readNBytes(10)).asString().isEqualTo("text");
        }
        writing.get();
        assertThat(Files.isRegularFile(pipe)).isFalse();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void devicesAreWrittenInPlaceAndAFullDiskIsNamed() {
        assertThat(List.of("/dev/null", "/dev/full", "/dev/stdout"))
                .allSatisfy(device -> assertThat(Destination.of(Path.of(device)).replaceable())
                        .isFalse());
        OutputFile.save(Path.of("/dev/null"), List.of(Path.of("/dev/null")), "text");
        assertThatThrownBy(() -> OutputFile.save(Path.of("/dev/full"), List.of(), "text"))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("the disk is full");
    }
}
