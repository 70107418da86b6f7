package dev.compileml4j.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.ScopeType;

/** The {@code compileml} command. */
@Command(
        name = "compileml",
        description = "Compiles a risk model into one hash-verified file of integers, and runs it.",
        synopsisSubcommandLabel = "COMMAND",
        commandListHeading = "",
        footer = {"", "Start with: compileml demo", "Each command has help and examples: compileml COMMAND --help"})
public final class Main {
    /** Who uses the commands, by the first command of each group. */
    private static final Map<String, String> HEADINGS = Map.of(
            "demo", "To start:",
            "profile", "For modellers:",
            "score", "For engineers:",
            "validate", "For validators and committees:");

    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @CommandLine.Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private Main() {}

    /** In the order that the help lists them. */
    private static Map<String, Supplier<Subcommand>> commands() {
        Map<String, Supplier<Subcommand>> commands = new LinkedHashMap<>();
        commands.put("demo", DemoCommand::new);
        commands.put("profile", ProfileCommand::new);
        commands.put("compile", CompileCommand::new);
        commands.put("sweep", SweepCommand::new);
        commands.put("scorecard", ScorecardCommand::new);
        commands.put("cutoffs", CutoffsCommand::new);
        commands.put("policy", PolicyCommand::new);
        commands.put("predict", PredictCommand::new);
        commands.put("recalibrate", RecalibrateCommand::new);
        commands.put("recipe", RecipeCommand::new);
        commands.put("score", ScoreCommand::new);
        commands.put("serve", ServeCommand::new);
        commands.put("encode", EncodeCommand::new);
        commands.put("export", ExportCommand::new);
        commands.put("verify", VerifyCommand::new);
        commands.put("inspect", InspectCommand::new);
        commands.put("validate", ValidateCommand::new);
        commands.put("sign", SignCommand::new);
        commands.put("audit", AuditCommand::new);
        commands.put("compare", CompareCommand::new);
        commands.put("monitor", MonitorCommand::new);
        commands.put("backtest", BacktestCommand::new);
        commands.put("fairness", FairnessCommand::new);
        commands.put("report", ReportCommand::new);
        commands.put("recourse", RecourseCommand::new);
        commands.put("waterfall", WaterfallCommand::new);
        return commands;
    }

    private static String commandList(CommandLine.Help help) {
        StringBuilder list = new StringBuilder();
        help.subcommands().forEach((name, command) -> {
            if (HEADINGS.containsKey(name)) {
                list.append(String.format("%n%s%n", HEADINGS.get(name)));
            }
            list.append(String.format(
                    "  %-12s %s%n", name, command.commandSpec().usageMessage().description()[0]));
        });
        return list.toString();
    }

    public static void main(String[] args) {
        // The launcher knows whether each stream is a terminal; Java 17 cannot tell.
        boolean terminal = Boolean.getBoolean("compileml4j.terminal");
        Console console = new Console(
                new FileOutputStream(FileDescriptor.out),
                Boolean.getBoolean("compileml4j.outIsTerminal"),
                System.err,
                terminal);
        // A pool's thread that dies outside a task would otherwise print a trace, and may leave the command waiting.
        Failures failures = new Failures(console);
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> failures.abort(failure));
        System.exit(run(args, console));
    }

    static int run(String[] args, Console console) {
        Failures failures = new Failures(console);
        try {
            return commandLine(args, console, failures).execute(args.length == 0 ? new String[] {"--help"} : args);
        } catch (Error e) {
            // Running out of memory in a static initializer or a lambda's bootstrap arrives as another Error.
            return failures.report(e);
        } finally {
            console.endProgress();
        }
    }

    /** Picocli puts the shorter of a flag's names first, which for a table is not the general one. */
    private static String optionList(CommandLine.Help help) {
        return help.optionList().replace("--csv, --data", "--data, --csv");
    }

    static CommandLine commandLine(String[] args, Console console, Failures failures) {
        CommandLine line = new CommandLine(new Main());
        line.getCommandSpec().version("compileml4j " + Main.class.getPackage().getImplementationVersion());
        line.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, Main::commandList);
        Map<String, Supplier<Subcommand>> commands = commands();
        // Reading every command's annotations would double the start-up time of one call.
        boolean known = args.length > 0 && commands.containsKey(args[0]);
        commands.forEach((name, constructor) -> {
            if (!known || name.equals(args[0])) {
                Subcommand command = constructor.get();
                command.console = console;
                CommandLine own = new CommandLine(command);
                own.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, Main::optionList);
                line.addSubcommand(name, own);
            }
        });
        return line.setOut(console.helpWriter())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(28)
                .setExecutionExceptionHandler((failure, command, parsed) -> failures.report(failure))
                .setParameterExceptionHandler((mistake, given) -> failures.report(mistake));
    }
}
