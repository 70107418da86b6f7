package dev.compileml4j.cli;

import dev.compileml4j.cli.demo.Demo;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Take a synthetic loan book to a scorecard, an edit, a cutoff, a notice and a deployment.",
        footer = {"", "Example:", "  compileml demo --out my-demo"})
final class DemoCommand extends Subcommand {
    @Option(names = "--out", paramLabel = "DIR", description = "The folder for its files. Default: ${DEFAULT-VALUE}.")
    Path folder = Path.of("compileml-demo");

    @Override
    int run() {
        new Demo(folder, console, console::print).run(Flags::spell);
        return 0;
    }
}
