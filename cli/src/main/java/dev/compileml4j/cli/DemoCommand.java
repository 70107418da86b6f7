package dev.compileml4j.cli;

import dev.compileml4j.cli.demo.Demo;
import dev.compileml4j.compiler.Compilation;
import dev.compileml4j.compiler.PolicyChoice;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.Report;
import dev.compileml4j.runtime.Artifact;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Take a synthetic loan book to a model, a cutoff, a report and a notice.",
        footer = {"", "Example:", "  compileml demo --out my-demo"})
final class DemoCommand extends Subcommand {
    @Option(names = "--out", paramLabel = "DIR", description = "The folder for its files. Default: ${DEFAULT-VALUE}.")
    Path folder = Path.of("compileml-demo");

    @Override
    int run() {
        Demo demo = Demo.generate(folder);
        step(
                "1. A loan book",
                String.format(
                        Locale.ROOT,
                        "Invented %,d past loans, with text columns and gaps, in %s\nThe data is synthetic: it describes no real person or lender.\n",
                        Demo.LOAN_COUNT,
                        demo.file(Demo.LOANS)));
        Compilation compiled = demo.compile(console);
        step("2. Compiled into one file of integers", compiled.summary());
        step("3. Three new applicants", demo.explainApplicants(compiled.artifact()));
        PolicyChoice policy = demo.addPolicy(compiled.artifact());
        policy.problems().forEach(console::warning);
        step("4. A cutoff", policy.summary() + "Saved to " + demo.file(Demo.POLICY));
        step("5. A report for the model risk committee", report(demo, policy.artifact()));
        step("6. A declined applicant", demo.declineApplicant(policy.artifact()));
        step("Try next (in a clone, as ./compileml)", String.join("\n", nextCommands(demo)));
        return 0;
    }

    private String report(Demo demo, Artifact artifact) {
        Report report = Report.builder(artifact, TableSource.of(demo.file(Demo.HOLDOUT)))
                .outcomeColumn(Demo.OUTCOME_COLUMN)
                .current(TableSource.of(demo.file(Demo.APPLICANTS)))
                .groups(Demo.GROUP_COLUMN)
                .title("Personal loans: application score")
                .owner("The demo")
                .purpose("To show the product. The data is synthetic, and describes no real person or lender")
                .sampleWindow("None: the loans have no dates")
                .exclusions("None")
                .naming(Flags::spell)
                .build();
        console.write(demo.file(Demo.REPORT), List.of(), report.toHtml());
        return "Validation, cutoffs, notices, monitoring, fairness and the scorecard, on loans that the model has not seen.\n"
                + "Open it in a browser: " + demo.file(Demo.REPORT);
    }

    private void step(String title, String body) {
        console.print(title + "\n" + "=".repeat(title.length()) + "\n" + body.stripTrailing() + "\n\n");
    }

    private static List<String> nextCommands(Demo demo) {
        String artifact = typed(demo.file(Demo.ARTIFACT));
        return List.of(
                "compileml inspect " + artifact,
                "compileml score " + typed(demo.file(Demo.POLICY)) + " --data " + typed(demo.file(Demo.APPLICANTS))
                        + " --keep " + Demo.ID_COLUMN + " --out " + typed(demo.file("decisions.csv")),
                "compileml compile --data " + typed(demo.file(Demo.LOANS)) + " --y-col " + Demo.OUTCOME_COLUMN
                        + " --ignore " + Demo.ID_COLUMN + "," + Demo.GROUP_COLUMN + " --reasons "
                        + typed(demo.file(Demo.REASONS)) + " --bands semantic --out " + typed(demo.file("mine.json")));
    }

    /** As a POSIX shell needs it. */
    private static String typed(Path path) {
        String text = path.toString();
        return text.matches("[\\w./\\\\:-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
