package dev.compileml4j.cli.demo;

import dev.compileml4j.compiler.ArtifactCompiler;
import dev.compileml4j.compiler.Compilation;
import dev.compileml4j.compiler.CompileException;
import dev.compileml4j.compiler.CompileListener;
import dev.compileml4j.compiler.CompileOptions;
import dev.compileml4j.compiler.PolicyChoice;
import dev.compileml4j.compiler.PolicyMaker;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.write.CsvBuffer;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.runtime.Artifact;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The steps of the demo, which leaves its files in one folder. */
public final class Demo {
    private enum Code {
        DEMO_FOLDER_UNUSABLE
    }

    /** Past loans, to compile from. */
    public static final String LOANS = "loans.csv";
    /** Later applicants, a little more strained, whom the model has not seen. They have outcomes too. */
    public static final String APPLICANTS = "applicants.csv";

    /** More loans of the same kind, kept back to validate the model on. */
    public static final String HOLDOUT = "holdout.csv";

    public static final String REPORT = "report.html";
    public static final String REASONS = "reasons.json";
    public static final String ARTIFACT = "decision.json";
    /** The same artifact with a cutoff. */
    public static final String POLICY = "policy.json";

    public static final String ID_COLUMN = LoanBook.ID;
    public static final String OUTCOME_COLUMN = LoanBook.OUTCOME;
    /** Kept out of the model, and in the files for a fairness review. */
    public static final String GROUP_COLUMN = LoanBook.AGE_GROUP;

    public static final int LOAN_COUNT = 8000;

    /** Labels the data, and marks the folder as one whose files the demo may replace. */
    private static final String NOTICE = "SYNTHETIC.txt";

    private static final int BANDS = 7;
    private static final double APPROVAL_RATE = 0.8;
    private static final int APPLICANT_COUNT = 3000;
    private static final double APPLICANT_STRESS = 0.15;

    private final Path folder;
    private final List<List<String>> applicants =
            new LoanBook(2, APPLICANT_STRESS).loans(LOAN_COUNT + 1, APPLICANT_COUNT);

    private Demo(Path folder) {
        this.folder = folder;
    }

    /** Writes the loan book, the applicants and the reason dictionary. */
    public static Demo generate(Path folder) {
        Demo demo = new Demo(folder);
        demo.claimFolder();
        demo.save(NOTICE, resource(NOTICE));
        demo.save(LOANS, csv(new LoanBook(1, 0).loans(1, LOAN_COUNT)));
        demo.save(APPLICANTS, csv(demo.applicants));
        demo.save(HOLDOUT, csv(new LoanBook(3, 0).loans(LOAN_COUNT + APPLICANT_COUNT + 1, APPLICANT_COUNT)));
        demo.save(REASONS, resource(REASONS));
        return demo;
    }

    /** Compiles the loan book, and saves the artifact. */
    public Compilation compile(CompileListener listener) {
        CompileOptions options = CompileOptions.builder()
                .outcomeColumn(OUTCOME_COLUMN)
                .ignore(List.of(ID_COLUMN, GROUP_COLUMN))
                .monotone(Map.of("bureau_score", -1, "debt_to_income", 1))
                .bands(BANDS)
                .reasons(file(REASONS))
                .listener(listener)
                .build();
        Compilation compiled = ArtifactCompiler.compile(TableSource.of(file(LOANS)), options);
        save(ARTIFACT, compiled.artifact().toJson());
        return compiled;
    }

    /** A safe, a doubtful and a risky applicant, decided and explained. */
    public String explainApplicants(Artifact artifact) {
        return new ApplicantCards(artifact).of(applicants);
    }

    /** Seals a cutoff that approves four in five of the past loans, and saves that artifact too. */
    public PolicyChoice addPolicy(Artifact artifact) {
        PolicyChoice choice = PolicyMaker.builder()
                .approvalRate(APPROVAL_RATE)
                .fifthReason("inquiries_6m")
                .build()
                .addTo(artifact, TableSource.of(file(LOANS)));
        save(POLICY, choice.artifact().toJson());
        return choice;
    }

    /** The notice of a declined applicant, and what would have been approved. */
    public String declineApplicant(Artifact withPolicy) {
        return new DeclineLetter(withPolicy).forOneOf(applicants);
    }

    public Path file(String name) {
        return folder.resolve(name);
    }

    private void claimFolder() {
        if (!Files.exists(file(NOTICE))) {
            for (String name : List.of(LOANS, APPLICANTS, HOLDOUT, REASONS, ARTIFACT, POLICY, REPORT)) {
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
