package dev.compileml4j.cli;

import dev.compileml4j.governance.audit.LogSource;
import dev.compileml4j.runtime.access.ApprovedFile;
import dev.compileml4j.runtime.log.LogFiles;
import dev.compileml4j.scoring.output.ScoreLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that have {@code score} write a decision log. */
final class ScoreLogOptions {
    @Option(
            names = "--log",
            paramLabel = "FILE",
            description = "Also append each record and its decision to this chained log, which audit can replay.")
    @Nullable
    Path file;

    @Option(
            names = "--id-col",
            paramLabel = "COLUMN",
            description = "The column that gives each line of the log its id. Default: the row's number, from 0.")
    @Nullable
    String idColumn;

    @Option(names = "--id", paramLabel = "TEXT", description = "The id in the log of a --record or of --features.")
    @Nullable
    String id;

    void checkUsage(ScoreCommand score) throws IOException {
        score.require(file != null || (idColumn == null && id == null), "--id-col and --id need --log");
        score.require(
                score.data != null || idColumn == null, "--id-col needs --data. Give one record its id with --id");
        score.require(score.data == null || id == null, "--id is for one record. Give a table's ids with --id-col");
        if (file == null) {
            return;
        }
        score.require(
                !file.toString().matches("-|(?i).*\\.gz"),
                "--log needs a plain file, so that it can be synced and added to");
        for (Path input : score.filesApartFrom(List.of("--log", "--out", "--rejects"))) {
            Path read = input.toString().equals("-") ? Path.of("/dev/stdin") : input;
            score.require(!isSame(file, read), "--log is the same file as " + read + ", which this command reads");
        }
        score.require(!isSame(file, Path.of("/dev/stdout")), "--log is the file that standard output is redirected to");
        for (Path result : score.filesApartFrom(List.of("--log"))) {
            score.require(
                    result.equals(score.artifact) || !new LogFiles(resolved(file)).owns(resolved(result)),
                    result + " is a part of the log. Name another file");
        }
        for (Path rotated : new LogSource(file).rotated()) {
            for (Path result : score.filesApartFrom(List.of("--log"))) {
                score.require(!isSame(rotated, result), result + " is a part of the log. Name another file");
            }
        }
    }

    /** Through links, as far as the path exists. */
    private static Path resolved(Path file) throws IOException {
        Path whole = file.toAbsolutePath().normalize();
        Path folder = whole.getParent();
        if (Files.isRegularFile(whole)) {
            return whole.toRealPath();
        }
        return folder != null && Files.isDirectory(folder) ? folder.toRealPath().resolve(whole.getFileName()) : whole;
    }

    private static boolean isSame(Path first, Path second) throws IOException {
        return Files.isRegularFile(first) && Files.isRegularFile(second) && Files.isSameFile(first, second);
    }

    /** Null without the flag. */
    @Nullable
    ScoreLog open(ApprovedFile approved, Console console) throws IOException {
        if (file == null) {
            return null;
        }
        return new ScoreLog(file, approved.artifact(), approved.signatures(), console::warning);
    }

    void report(ScoreLog log, Console console) {
        log.last()
                .ifPresent(last -> console.note(String.format(
                        Locale.ROOT,
                        "Logged %,d %s in %s, up to seq %d with the hash %s",
                        log.lines(),
                        log.lines() == 1 ? "decision" : "decisions",
                        file,
                        last.seq(),
                        last.hash())));
    }
}
