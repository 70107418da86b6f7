package dev.compileml4j.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;

/** The real compilers that an export must satisfy, at their strictest. A warning is a failure. */
public enum Toolchain {
    C(
            "gcc",
            "scorer.c",
            "-std=c99 -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror -O1 -fsanitize=undefined"
                    + " -fno-sanitize-recover=all"),
    JAVA("javac", "Scorer.java", "--release 8 -Xlint:all,-options -Werror -proc:none"),
    /** On z/OS, storage with no VALUE holds anything. So here it holds no valid number or text. */
    COBOL("cobc", "scorer.cob", "-x -std=ibm-strict -Wall -Werror -debug -fdefaultbyte=171");

    /** What a command printed, and how it ended. */
    public record Outcome(int exitCode, String out, String err) {}

    private static final String PATH =
            Path.of(System.getProperty("java.home"), "bin") + File.pathSeparator + System.getenv("PATH");

    private final String compiler;
    private final String sourceFile;
    private final String options;

    Toolchain(String compiler, String sourceFile, String options) {
        this.compiler = compiler;
        this.sourceFile = sourceFile;
        this.options = options;
    }

    /** As {@code --target} spells it. */
    public String target() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Compiles an export that has a driver. */
    public void build(String source, Path folder) throws IOException, InterruptedException {
        Files.writeString(folder.resolve(sourceFile), source);
        compile(folder, sourceFile);
    }

    /** Compiles these files of the folder into one program. In COBOL, the main program comes first. */
    public void compile(Path folder, String... files) throws IOException, InterruptedException {
        if (this != JAVA) {
            succeeding(compiler + " " + options + " -o program " + String.join(" ", files), folder);
            return;
        }
        // In this JVM, because a new one spends most of its time warming up.
        List<String> arguments = new ArrayList<>(List.of(options.split(" ", -1)));
        arguments.addAll(List.of("-cp", folder.toString(), "-d", folder.toString()));
        Arrays.stream(files).forEach(file -> arguments.add(folder.resolve(file).toString()));
        Optional<ToolProvider> javac = ToolProvider.findFirst(compiler);
        Prerequisite.require(javac.isPresent(), compiler);
        StringWriter messages = new StringWriter();
        PrintWriter writer = new PrintWriter(messages, true);
        int exitCode = javac.orElseThrow().run(writer, writer, arguments.toArray(String[]::new));
        assertEquals(0, exitCode, messages::toString);
    }

    /** Gives this text to the driver that was built. */
    public Outcome run(String input, Path folder) throws IOException, InterruptedException {
        return run("Scorer", input, folder);
    }

    /** Gives this text to the program that was compiled. Only Java needs the name of its main class. */
    public Outcome run(String mainClass, String input, Path folder) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("rows.txt"), input);
        String program = this == JAVA
                ? "java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp . " + mainClass
                : "DD_KEYBOARD=/dev/stdin ./program";
        return shell(program + " < rows.txt", folder);
    }

    /** Compiles an export that has a driver, and returns its answer to each row. */
    public List<String> drive(String source, List<double[]> rows, Path folder)
            throws IOException, InterruptedException {
        build(source, folder);
        Outcome outcome = run(rows.stream().map(Toolchain::line).collect(Collectors.joining()), folder);
        assertEquals(new Outcome(0, outcome.out, ""), outcome);
        return outcome.out.lines().toList();
    }

    /** Returns the standard output of a shell command that must exit with 0. */
    public String succeeding(String command, Path folder) throws IOException, InterruptedException {
        Outcome outcome = shell(command, folder);
        assertEquals(0, outcome.exitCode, () -> command + "\n" + outcome.out + outcome.err);
        return outcome.out;
    }

    public Outcome shell(String command, Path folder) throws IOException, InterruptedException {
        Prerequisite.require(isInstalled("sh") && isInstalled(compiler), "sh and " + compiler);
        Path out = folder.resolve("stdout");
        Path err = folder.resolve("stderr");
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().put("PATH", PATH);
        builder.environment().put("CFLAGS", "-O1 -Wall -Wextra -Werror -fsanitize=undefined -fno-sanitize-recover=all");
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        Process process = builder.start();
        if (!process.waitFor(10, TimeUnit.MINUTES)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().waitFor();
        }
        return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
    }

    private static boolean isInstalled(String program) {
        return Arrays.stream(PATH.split(File.pathSeparator)).anyMatch(bin -> new File(bin, program).canExecute());
    }

    private static String line(double[] row) {
        return Arrays.stream(row)
                .mapToObj(value -> HexFormat.of().toHexDigits(Double.doubleToRawLongBits(value)))
                .collect(Collectors.joining(" ", "", "\n"));
    }
}
