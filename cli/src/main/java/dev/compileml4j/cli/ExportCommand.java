package dev.compileml4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.compileml4j.export.OnnxExport;
import dev.compileml4j.export.PmmlExport;
import dev.compileml4j.export.ProgramExport;
import dev.compileml4j.export.ProgramExport.Language;
import dev.compileml4j.export.SqlExport;
import dev.compileml4j.runtime.Approval;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write an artifact as SQL, COBOL, Java, C, ONNX or PMML that gives the same integers.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  compileml export decision.json --target sql --dialect duckdb --table applications --explain",
            "  compileml export decision.json --target sql --table \"{{ ref('loans') }}\" --columns lower",
            "  compileml export decision.json --target java --explain --out Scorer.java",
            "  compileml export decision.json --target cobol --out CMLSCORE.cob --copybook CMLSCORE.cpy",
            "  compileml export decision.json --target c --explain --out scorer.c --header scorer.h --parity-kit kit",
            "  compileml export decision.json --target onnx --out decision.onnx",
            "  compileml export decision.json --target pmml --out decision.pmml"
        })
final class ExportCommand extends Subcommand {
    enum Target {
        SQL,
        COBOL,
        JAVA,
        C,
        ONNX,
        PMML
    }

    @Parameters(paramLabel = "ARTIFACT", description = "The artifact to export.")
    Path artifactFile;

    @Option(
            names = "--target",
            required = true,
            paramLabel = "TARGET",
            description = "sql, cobol, java, c, onnx or pmml.")
    Target target;

    @Option(
            names = "--explain",
            description =
                    "Also give reasons and any notice. ONNX and PMML always give reasons. Needs trees of depth 2 or less.")
    boolean explain;

    @Option(names = "--top-k", paramLabel = "K", description = "Reasons on each side. Default: the artifact's.")
    @Nullable
    Integer topK;

    @Mixin
    SqlOptions sql;

    @Option(
            names = "--program-id",
            paramLabel = "ID",
            description = "COBOL's PROGRAM-ID (default CMLSCORE), the Java class with any package (Scorer),"
                    + " or the prefix of C's names (scorer).")
    @Nullable
    String programId;

    @Option(
            names = "--driver",
            description = "Add a main program to COBOL, Java or C. It reads one row a line, each feature as the 16 hex"
                    + " digits of its IEEE double.")
    boolean driver;

    @Option(names = "--copybook", paramLabel = "FILE", description = "Also write the copybook for COBOL callers.")
    @Nullable
    Path copybook;

    @Option(names = "--header", paramLabel = "FILE", description = "Also write the header for C and C++ callers.")
    @Nullable
    Path header;

    @Option(
            names = "--parity-kit",
            paramLabel = "DIR",
            description = "Also write rows on and beside every threshold, their expected outputs and a harness, to"
                    + " prove the export on your own platform.")
    @Nullable
    Path parityKit;

    @Option(names = "--out", paramLabel = "FILE", description = "Where to write the export. Default: standard output.")
    @Nullable
    Path out;

    @Mixin
    ApprovalOptions approvalOptions = new ApprovalOptions();

    @Override
    int run() throws IOException {
        require(topK == null || explain || target == Target.ONNX || target == Target.PMML, "--top-k needs --explain");
        require(topK == null || topK >= 0, "--top-k cannot be negative");
        boolean isSql = target == Target.SQL;
        require(isSql || !sql.areGiven(), "--dialect, --table and --columns are for --target sql");
        boolean isProgram = target == Target.COBOL || target == Target.JAVA || target == Target.C;
        require(isProgram || (!driver && programId == null), "--driver and --program-id are not for " + target);
        require(copybook == null || target == Target.COBOL, "--copybook is for --target cobol");
        require(header == null || target == Target.C, "--header is for --target c");
        boolean kitIsFile = parityKit != null && Files.exists(parityKit) && !Files.isDirectory(parityKit);
        require(!kitIsFile, "--parity-kit needs a directory, but " + parityKit + " is a file");
        Artifact artifact = Artifact.load(artifactFile, approvalOptions.approval());
        switch (target) {
            case SQL -> exportSql(artifact);
            case COBOL -> exportProgram(artifact, Language.COBOL);
            case JAVA -> exportProgram(artifact, Language.JAVA);
            case C -> exportProgram(artifact, Language.C);
            case ONNX -> exportOnnx(artifact);
            case PMML -> exportPmml(artifact);
        }
        return 0;
    }

    private void exportSql(Artifact artifact) throws IOException {
        SqlExport scores = sql.export(this, artifact);
        SqlExport export = explain ? scores.withReasons(reasons(artifact)) : scores;
        write(export.query(), Optional::empty, export::parityKit);
    }

    private void exportPmml(Artifact artifact) throws IOException {
        PmmlExport export = PmmlExport.of(artifact).withReasons(reasons(artifact));
        write(export.xml(), Optional::empty, export::parityKit);
        if (artifact.policy().isPresent()) {
            console.warning("the PMML scorecard gives the action, but not the notice. Its reason codes are those of"
                    + " reasons_negative, which may differ, so take an applicant's notice from another target");
        }
    }

    private void exportProgram(Artifact artifact, Language language) throws IOException {
        String name = requireNonNullElse(programId, language.defaultName());
        ProgramExport export = ProgramExport.of(artifact, language).withName(name);
        export = explain ? export.withReasons(reasons(artifact)) : export;
        export = driver ? export.withDriver() : export;
        write(export.source(), language == Language.C ? export::header : export::copybook, export::parityKit);
        export.warnings().forEach(console::warning);
        String javaFile = name.substring(name.lastIndexOf('.') + 1) + ".java";
        if (language == Language.JAVA && out != null && out.toString().endsWith(".java") && !out.endsWith(javaFile)) {
            console.warning("javac needs this class in a file named " + javaFile
                    + ". Rename the file, or name the class with --program-id");
        }
    }

    private void exportOnnx(Artifact artifact) throws IOException {
        require(!console.showsToAPerson(out), "an ONNX model is not text, so give --out");
        OnnxExport export = OnnxExport.of(artifact).withReasons(reasons(artifact));
        write(export.model(), Optional::empty, export::parityKit);
    }

    private int reasons(Artifact artifact) {
        return requireNonNullElse(topK, Artifacts.content(artifact).topK());
    }

    private void write(String export, Supplier<Optional<String>> declarations, Supplier<Map<String, String>> kit)
            throws IOException {
        write(export.getBytes(UTF_8), declarations, kit);
    }

    private void write(byte[] export, Supplier<Optional<String>> declarations, Supplier<Map<String, String>> kit)
            throws IOException {
        List<Path> inputs = new ArrayList<>(approvalOptions.keyFiles);
        inputs.addAll(List.of(artifactFile, Approval.signaturesOf(artifactFile)));
        ExportFiles files = new ExportFiles(console, inputs);
        if (parityKit != null) {
            files.addKit(parityKit, kit.get());
        }
        Path declarationsFile = header != null ? header : copybook;
        if (declarationsFile != null) {
            files.add(declarationsFile, declarations.get().orElseThrow());
        }
        files.add(requireNonNullElse(out, Path.of("-")), export);
        files.write();
        if (parityKit != null) {
            console.note("Wrote the parity kit to " + parityKit + ". Its README says how to run it.");
        }
    }
}
