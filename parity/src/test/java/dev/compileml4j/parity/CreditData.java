package dev.compileml4j.parity;

import dev.compileml4j.compiler.ArtifactCompiler;
import dev.compileml4j.compiler.CompileOptions;
import dev.compileml4j.compiler.NoticeReference;
import dev.compileml4j.compiler.PolicyMaker;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The public data sets, each with the artifact that the default options compile from it. */
public enum CreditData {
    TAIWAN("taiwan.csv", "default_payment_next_month", "1", "ID"),
    GERMAN("german.csv", "default", "2", ""),
    ADULT("adult.csv", "classification", ">50K", "");

    private static final Map<CreditData, Artifact> COMPILED = new EnumMap<>(CreditData.class);

    private final String file;
    private final String outcome;
    private final String badValue;
    private final String ignored;

    CreditData(String file, String outcome, String badValue, String ignored) {
        this.file = file;
        this.outcome = outcome;
        this.badValue = badValue;
        this.ignored = ignored;
    }

    public Path csv() {
        return Repository.shared("data/" + file);
    }

    /** Names the outcome, and leaves the rest at its defaults. */
    public CompileOptions.Builder options() {
        return CompileOptions.builder()
                .outcomeColumn(outcome)
                .badValue(badValue)
                .ignore(ignored.isEmpty() ? List.of() : List.of(ignored));
    }

    /** Compiled once, on first use. */
    public synchronized Artifact artifact() {
        return COMPILED.computeIfAbsent(
                this,
                data -> ArtifactCompiler.compile(
                                TableSource.of(csv()), options().build())
                        .artifact());
    }

    /** The artifact with a policy that refers a tenth and declines a fifth, and has a fifth reason. */
    public Artifact withPolicy(NoticeReference reference) {
        PolicyMaker maker = PolicyMaker.builder()
                .approvalRate(0.7)
                .referRate(0.1)
                .reference(reference)
                .fifthReason(artifact().inputNames().get(1))
                .build();
        return maker.addTo(artifact(), TableSource.of(csv())).artifact();
    }

    public List<String> header() throws IOException {
        return List.of(Files.readAllLines(csv()).get(0).split(","));
    }

    /** Every data row. No file quotes a cell. */
    public List<String[]> cells() throws IOException {
        return Files.readAllLines(csv()).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
    }
}
