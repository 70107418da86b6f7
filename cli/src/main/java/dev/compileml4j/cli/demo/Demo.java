package dev.compileml4j.cli.demo;

import dev.compileml4j.compiler.ArtifactCompiler;
import dev.compileml4j.compiler.Compilation;
import dev.compileml4j.compiler.CompileException;
import dev.compileml4j.compiler.CompileListener;
import dev.compileml4j.compiler.CompileOptions;
import dev.compileml4j.compiler.ModelStyle;
import dev.compileml4j.compiler.PolicyChoice;
import dev.compileml4j.compiler.PolicyMaker;
import dev.compileml4j.compiler.Recipe;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.write.CsvBuffer;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.export.ScorecardExport;
import dev.compileml4j.export.SqlExport;
import dev.compileml4j.governance.Comparer;
import dev.compileml4j.governance.CutoffFigures;
import dev.compileml4j.governance.CutoffTable;
import dev.compileml4j.governance.Cutoffs;
import dev.compileml4j.governance.ModelComparison;
import dev.compileml4j.governance.Report;
import dev.compileml4j.runtime.Action;
import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The main job in six steps, which leave their files in one folder. Each step is told with the commands that write the
 * same files.
 */
public final class Demo {
    private enum Code {
        DEMO_FOLDER_UNUSABLE
    }

    /** Labels the data, and marks the folder as one whose files the demo may replace. */
    private static final String LABEL = "SYNTHETIC.txt";

    private static final String LOANS = "loans.csv";
    private static final String HOLDOUT = "holdout.csv";
    private static final String APPLICANTS = "applicants.csv";
    private static final String REASONS = "reasons.json";
    private static final String DRAFT = "draft.json";
    private static final String RECIPE = "recipe.yaml";
    private static final String ARTIFACT = "decision.json";
    private static final String CARD = "scorecard.md";
    private static final String POLICY = "policy.json";
    private static final String QUERY = "decide.sql";
    private static final String REPORT = "report.html";
    private static final List<String> FILES =
            List.of(LOANS, HOLDOUT, APPLICANTS, REASONS, DRAFT, RECIPE, ARTIFACT, CARD, POLICY, QUERY, REPORT);

    private static final int LOAN_COUNT = 8000;
    private static final int APPLICANT_COUNT = 3000;
    private static final double APPLICANT_STRESS = 0.15;

    private static final int BANDS = 7;
    private static final String EDITED_COLUMN = "bureau_score";
    private static final String EDITED_CUTS = "[600, 650, 700, 750]";
    private static final Pattern CUTS_IN_RECIPE =
            Pattern.compile("(?s)\n  " + EDITED_COLUMN + ":\n.*?\n    cuts: (\\[.*?])");

    private static final long CUTOFF_POINTS = 530;
    private static final List<Long> CUTOFFS_SHOWN = List.of(550L, 540L, CUTOFF_POINTS, 520L);

    private final Path folder;
    private final CompileListener listener;
    private final Consumer<String> out;
    private final List<List<String>> applicants =
            new LoanBook(2, APPLICANT_STRESS).loans(LOAN_COUNT + 1, APPLICANT_COUNT);

    /** {@code out} is given each step's text when the step is done. */
    public Demo(Path folder, CompileListener listener, Consumer<String> out) {
        this.folder = folder;
        this.listener = listener;
        this.out = out;
    }

    /** Takes all the steps. {@code naming} spells the options that the report mentions. */
    public void run(Function<Sentence.Mention, String> naming) {
        inventData();
        Artifact draft = compileDraft();
        Artifact edited = edit(draft);
        Artifact withPolicy = sealCutoff(edited);
        tell(
                "5. A notice",
                new DeclineLetter(withPolicy).forOneOf(applicants),
                "score policy.json --data applicants.csv --keep loan_id --out decisions.csv",
                "recourse policy.json --data applicants.csv --change debt_to_income:down,card_utilization:down"
                        + " --out recourse.jsonl");
        deploy(withPolicy, naming);
    }

    private void inventData() {
        claimFolder();
        save(LABEL, resource(LABEL));
        save(LOANS, csv(new LoanBook(1, 0).loans(1, LOAN_COUNT)));
        save(APPLICANTS, csv(applicants));
        save(HOLDOUT, csv(new LoanBook(3, 0).loans(LOAN_COUNT + APPLICANT_COUNT + 1, APPLICANT_COUNT)));
        save(REASONS, resource(REASONS));
        String text = String.format(Locale.ROOT, """
                loans.csv has %,d past loans to learn from, and holdout.csv %,d more to test on.
                applicants.csv has %,d new applicants. All are synthetic, and describe no real person or lender.
                The files are in %s. To repeat a step, run its commands in that folder.
                """, LOAN_COUNT, APPLICANT_COUNT, APPLICANT_COUNT, folder);
        tell("1. Data", text, "profile --data loans.csv --y-col status --ignore loan_id");
    }

    private Artifact compileDraft() {
        Compilation draft = compile(
                CompileOptions.builder()
                        .outcomeColumn(LoanBook.OUTCOME)
                        .ignore(List.of(LoanBook.ID))
                        .prohibited(List.of(LoanBook.AGE_GROUP))
                        .reasons(file(REASONS))
                        .style(ModelStyle.SCORECARD)
                        .bands(BANDS),
                DRAFT);
        tell(
                "2. A scorecard",
                String.format(
                                Locale.ROOT,
                                "It has %d characteristics, and a cross-validated Gini of %.3f. Higher points are safer.\n\n",
                                draft.artifact().inputs().size(),
                                draft.figures().outOfSample().orElseThrow().gini())
                        + linesOfEditedColumn(
                                ScorecardExport.of(draft.artifact()).toMarkdown()),
                "compile --data loans.csv --y-col status --ignore loan_id --prohibited age_group \\\n"
                        + "    --reasons reasons.json --style scorecard --n-bands " + BANDS + " --out draft.json",
                "scorecard draft.json");
        return draft.artifact();
    }

    private Artifact edit(Artifact draft) {
        String printed = Recipe.print(draft);
        MatchResult cuts = CUTS_IN_RECIPE.matcher(printed).results().findFirst().orElseThrow();
        save(RECIPE, printed.substring(0, cuts.start(1)) + EDITED_CUTS + printed.substring(cuts.end(1)));
        Artifact edited = compile(CompileOptions.builder(Recipe.read(file(RECIPE))), ARTIFACT)
                .artifact();
        String card = ScorecardExport.of(edited).toMarkdown();
        save(CARD, card);
        ModelComparison.GiniDifference gini = Comparer.against(draft)
                .outcomeColumn(LoanBook.OUTCOME)
                .build()
                .compare(edited, table(HOLDOUT))
                .gini()
                .orElseThrow();
        String text = String.format(
                Locale.ROOT,
                """
                The recipe holds every choice as text. In recipe.yaml, the cuts of %s go
                from %s to %s, and the points are fitted again.

                %s
                The Gini on the holdout goes from %.3f to %.3f. The whole card is in scorecard.md.
                """,
                EDITED_COLUMN,
                cuts.group(1),
                EDITED_CUTS,
                linesOfEditedColumn(card),
                gini.champion().value(),
                gini.challenger().value());
        tell(
                "3. An edit",
                text,
                "recipe draft.json --out draft.yaml   # edit it, and save it as recipe.yaml",
                "compile --data loans.csv --recipe recipe.yaml --out decision.json",
                "compare draft.json decision.json --data holdout.csv --y-col status");
        return edited;
    }

    private Artifact sealCutoff(Artifact artifact) {
        CutoffTable cutoffs =
                Cutoffs.builder().outcomeColumn(LoanBook.OUTCOME).build().measure(artifact, table(HOLDOUT));
        TextTable choices = new TextTable("Least points", "Approved", "Their bad rate");
        for (CutoffFigures at : cutoffs.byScore()) {
            long points = at.cutoffPoints().orElseThrow();
            if (CUTOFFS_SHOWN.contains(points)) {
                choices.row(
                        String.valueOf(points),
                        TextTable.percent(at.approvalRate(), 1),
                        TextTable.percent(at.badRate().orElseThrow(), 1));
            }
        }
        PolicyChoice policy =
                PolicyMaker.builder().cutoffPoints(CUTOFF_POINTS).build().addTo(artifact, table(APPLICANTS));
        policy.problems().forEach(listener::warning);
        save(POLICY, policy.artifact().toJson());
        tell(
                "4. A cutoff",
                "What each cutoff would do on the holdout:\n\n"
                        + choices.toString().indent(2)
                        + "\npolicy.json is the card with a cutoff of " + CUTOFF_POINTS + " points, which approves "
                        + TextTable.percent(policy.share(Action.APPROVE), 1) + " of the new applicants.\n",
                "cutoffs decision.json --data holdout.csv --y-col status --format text",
                "policy decision.json --data applicants.csv --cutoff-points " + CUTOFF_POINTS + " --out policy.json");
        return policy.artifact();
    }

    private void deploy(Artifact artifact, Function<Sentence.Mention, String> naming) {
        Report report = Report.builder(artifact, table(HOLDOUT))
                .outcomeColumn(LoanBook.OUTCOME)
                .current(table(APPLICANTS))
                .title("Personal loans: application score")
                .owner("The demo")
                .purpose("To show the product. The data is synthetic, and describes no real person or lender")
                .sampleWindow("None: the loans have no dates")
                .exclusions("None")
                .naming(naming)
                .build();
        save(REPORT, report.toHtml());
        save(
                QUERY,
                SqlExport.of(artifact, SqlExport.Dialect.POSTGRESQL, "applicants")
                        .withReasons(0)
                        .query());
        tell(
                "6. A deployment",
                "The evidence for a committee is in " + file(REPORT) + ". Open it in a browser.\n"
                        + "decide.sql gives the same decisions and notices in PostgreSQL, and serve gives them over HTTP.\n",
                "validate policy.json --data holdout.csv --y-col status --require-reasons",
                "export policy.json --target sql --dialect postgresql --table applicants --explain --top-k 0"
                        + " --out decide.sql",
                "serve policy.json");
    }

    private Compilation compile(CompileOptions.Builder options, String name) {
        Compilation compiled = ArtifactCompiler.compile(
                table(LOANS), options.listener(listener).build());
        save(name, compiled.artifact().toJson());
        return compiled;
    }

    /** The bins, rows, bad rates and points of one table of the card, aligned for a terminal. */
    private static String linesOfEditedColumn(String markdown) {
        List<List<String>> rows = markdown.lines()
                .dropWhile(line -> !line.startsWith("| " + EDITED_COLUMN + " |"))
                .takeWhile(line -> line.startsWith("|"))
                .map(line -> Stream.of(line.split("\\|", -1)).map(String::strip).toList())
                .toList();
        List<String> headings = rows.get(0);
        TextTable lines = new TextTable("<" + EDITED_COLUMN, "Rows", "Bad rate", "Points");
        for (List<String> cells : rows.subList(2, rows.size())) {
            lines.row(Stream.of(EDITED_COLUMN, "Rows", "Bad rate", "Points")
                    .map(heading -> cells.get(headings.indexOf(heading)))
                    .toArray(String[]::new));
        }
        return lines.toString().indent(2);
    }

    private void tell(String title, String text, String... commands) {
        StringBuilder step = new StringBuilder(title + "\n" + "=".repeat(title.length()) + "\n" + text + "\n");
        for (String command : commands) {
            step.append(("$ compileml " + command).indent(2));
        }
        out.accept(step + "\n");
    }

    private Path file(String name) {
        return folder.resolve(name);
    }

    private TableSource table(String name) {
        return TableSource.of(file(name));
    }

    private void claimFolder() {
        if (!Files.exists(file(LABEL))) {
            for (String name : FILES) {
                if (Files.exists(file(name))) {
                    throw new CompileException(
                            unusable(file(name), "is not the demo's own file, and would be replaced"));
                }
            }
        }
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new CompileException(unusable(folder, "cannot be made a folder"), e);
        }
    }

    private static Problem unusable(Path path, String fault) {
        return Problem.of(
                        Code.DEMO_FOLDER_UNUSABLE,
                        Sentence.of(fault + ". Name another folder with ").then(Setting.OUT))
                .inFile(path.toString());
    }

    private void save(String name, String text) {
        OutputFile.save(file(name), List.of(), text);
    }

    private static String csv(List<List<String>> rows) {
        CsvBuffer csv = new CsvBuffer().row(LoanBook.HEADER);
        rows.forEach(csv::row);
        return csv.toString();
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Demo.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
