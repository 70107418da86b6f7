package dev.compileml4j.runtime;

import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.engine.Engine;
import dev.compileml4j.runtime.engine.Grading;
import dev.compileml4j.runtime.engine.NoticeTables;
import dev.compileml4j.runtime.engine.Notices;
import dev.compileml4j.runtime.engine.ReasonRanking;
import dev.compileml4j.runtime.engine.RowScratch;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ReasonText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Makes the decisions of one artifact. It is immutable and thread-safe: load it once, and share it.
 *
 * <pre>{@code
 * Decider decider = Decider.load(Path.of("decision.json"));   // verified
 * decider.artifact().inputs();                                // what a row must give
 * Decision decision = decider.decide(row);                    // explained
 * Score score = decider.score(row);                           // score, band and PD only
 * }</pre>
 *
 * <p>A record is a {@link Row}, by name. Its numeric features are a {@code double[]}, as {@link #encode} gives them, and
 * are refused if no record could have given them. A row that cannot be decided gives a {@link RowException}. For many
 * rows, use {@link #newBatch}.
 */
public final class Decider {
    private final Artifact artifact;
    private final Engine engine;
    private final RowEncoder encoder;
    private final FeatureCheck featureCheck;
    private final List<ReasonText> reasonTexts;
    private final int topK;

    private Decider(Artifact artifact, Engine engine, int topK) {
        ArtifactContent content = ((SealedArtifact) artifact).content();
        List<Encoder> encoders = content.features().encoders();
        this.artifact = artifact;
        this.engine = engine;
        this.encoder = new RowEncoder(content.features().inputs(), encoders);
        this.featureCheck = new FeatureCheck(content.features(), encoders);
        this.reasonTexts = content.reasonTexts();
        this.topK = topK;
    }

    /**
     * Loads and verifies an artifact, and prepares it for deciding.
     *
     * @throws ArtifactException if it is not a sound artifact, or has changed since it was compiled
     */
    public static Decider load(Path file) throws IOException {
        return of(Artifact.load(file));
    }

    /**
     * Like {@link #load(Path)}, but only if the artifact has this {@link Artifact#hash}.
     *
     * @throws ArtifactException if it is not a sound artifact, or has another hash
     * @throws IllegalArgumentException if the expected hash is not 64 hex digits
     */
    public static Decider load(Path file, String expectedHash) throws IOException {
        return load(file, Approval.none().withExpectedHashes(List.of(expectedHash)));
    }

    /**
     * Like {@link #load(Path)}, but only if the artifact is approved. See {@link Artifact#load(Path, Approval)}.
     *
     * @throws ArtifactException if it is not a sound artifact, or is not approved
     */
    public static Decider load(Path file, Approval approval) throws IOException {
        return of(Artifact.load(file, approval));
    }

    /** Prepares an artifact for deciding. */
    public static Decider of(Artifact artifact) {
        ArtifactContent content = ((SealedArtifact) artifact).content();
        return new Decider(artifact, new Engine(content), content.topK());
    }

    /** The artifact that this decider runs. */
    public Artifact artifact() {
        return artifact;
    }

    /** The most reasons given on each side: the artifact's {@code top_k}, unless {@link #withTopK} changed it. */
    public int topK() {
        return topK;
    }

    /** A decider that gives up to this many reasons on each side, and is otherwise the same. */
    public Decider withTopK(int reasons) {
        if (reasons < 0) {
            throw new IllegalArgumentException("the number of reasons cannot be negative: " + reasons);
        }
        return new Decider(artifact, engine.withRanking(new ReasonRanking(reasonTexts, reasons)), reasons);
    }

    /** The raw score of the artifact's baseline row, which contributions are measured from. */
    public long baselineMicro() {
        return engine.rows().baselineMicro();
    }

    /** Scores and explains a record. */
    public Decision decide(Row row) {
        double[] features = new double[engine.featureCount()];
        Unusual unusual = encoder.encode(row, features);
        return decide(features, unusual);
    }

    /** Scores and explains a row of numeric features. The array is neither changed nor kept. */
    public Decision decide(double[] features) {
        featureCheck.require(features);
        return decide(features, Unusual.NONE);
    }

    /** Scores a record. */
    public Score score(Row row) {
        double[] features = new double[engine.featureCount()];
        Unusual unusual = encoder.encode(row, features);
        return score(features, unusual);
    }

    /** Scores a row of numeric features. The array is neither changed nor kept. */
    public Score score(double[] features) {
        featureCheck.require(features);
        return score(features, Unusual.NONE);
    }

    /**
     * A record's numeric features, in the order of {@link Artifact#featureNames}, with NaN for a missing value.
     *
     * @throws RowException if the record cannot be decided
     */
    public double[] encode(Row row) {
        double[] features = new double[engine.featureCount()];
        encoder.encode(row, features);
        return features;
    }

    /** Every reason why a record cannot be decided, by field. The list is empty if it can be. */
    public List<Fault> faults(Row row) {
        try {
            encode(row);
            return List.of();
        } catch (RowException refused) {
            return refused.faults();
        }
    }

    /** A reusable batch for one thread, of up to this many rows a call. A few thousand is fastest. */
    public Batch newBatch(int capacity) {
        if (capacity < 1) {
            throw new IllegalArgumentException("a batch needs room for at least one row, not " + capacity);
        }
        return new Batch(this, engine, featureCheck, capacity);
    }

    private Score score(double[] features, Unusual unusual) {
        return grade(engine.rows().rawMicro(features, engine.rows().newScratch()), unusual);
    }

    private Decision decide(double[] features, Unusual unusual) {
        RowScratch scratch = engine.rows().newScratch();
        long[] halfMicro = new long[features.length];
        long[] impacts = new long[features.length];
        long rawMicro;
        try {
            rawMicro = engine.rows().attribute(features, halfMicro, scratch);
        } catch (ArithmeticException overflow) {
            throw new RowException(String.valueOf(overflow.getMessage()));
        }
        engine.rounding().round(halfMicro, impacts, scratch);
        int[] adverse = new int[engine.ranking().ranks()];
        int[] favorable = new int[adverse.length];
        engine.ranking().rank(halfMicro, ReasonRanking.ADVERSE, adverse);
        engine.ranking().rank(halfMicro, ReasonRanking.FAVORABLE, favorable);
        Score score = grade(rawMicro, unusual);
        return new Decision(this, score, halfMicro, impacts, adverse, favorable, notice(score, features, halfMicro));
    }

    private List<NoticeReason> notice(Score score, double[] features, long[] halfMicro) {
        if (score.action().orElse(Action.APPROVE) == Action.APPROVE) {
            return List.of();
        }
        Notices notices = new Notices(engine.noticeTables().orElseThrow(), 1);
        notices.choose(0, halfMicro, features);
        return notice(notices, 0);
    }

    static List<NoticeReason> notice(Notices notices, int row) {
        NoticeReason[] reasons = new NoticeReason[notices.size(row)];
        for (int rank = 0; rank < reasons.length; rank++) {
            NoticeTables.Words words = notices.words(row, rank);
            reasons[rank] = new NoticeReason(
                    words.code(),
                    words.message(),
                    words.column(),
                    notices.halfMicro(row, rank),
                    notices.impactInt(row, rank));
        }
        return List.of(reasons);
    }

    Score grade(long rawMicro, Unusual unusual) {
        Grading grading = engine.grading();
        long latentMicro = grading.latentMicro(rawMicro);
        long latentInt = grading.latentInt(latentMicro);
        return ((SealedArtifact) artifact)
                .score(
                        rawMicro,
                        latentMicro,
                        latentInt,
                        grading.bandIndex(latentInt),
                        grading.pdPpm(latentMicro),
                        unusual);
    }

    /** The reasons for the ranked features, up to the first unused rank. */
    List<Reason> reasons(int[] ranked, long[] halfMicro, long[] impacts) {
        int count = 0;
        while (count < ranked.length && ranked[count] != ReasonRanking.NONE) {
            count++;
        }
        Reason[] reasons = new Reason[count];
        for (int rank = 0; rank < count; rank++) {
            int feature = ranked[rank];
            ReasonText text = reasonTexts.get(feature);
            boolean adverse = halfMicro[feature] > 0;
            String code = adverse ? text.adverseCode() : text.favorableCode();
            String message = adverse ? text.adverseMessage() : text.favorableMessage();
            String name = artifact.featureNames().get(feature);
            reasons[rank] = new Reason(code, name, text.label(), halfMicro[feature], impacts[feature], message);
        }
        return List.of(reasons);
    }
}
