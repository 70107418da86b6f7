package dev.compileml4j.spark;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.ArtifactException;
import dev.compileml4j.runtime.Decider;
import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;

/** An artifact on its way to the executors. It travels as text, which each JVM verifies and prepares once. */
record SharedArtifact(Broadcast<String> json, String hash) implements Serializable {
    /** The keys are the broadcasts' own strings, so an entry goes when Spark drops its broadcast. */
    private static final Map<String, Decider> PREPARED = Collections.synchronizedMap(new WeakHashMap<>());

    static SharedArtifact broadcast(SparkSession spark, Artifact artifact) {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        return new SharedArtifact(context.broadcast(artifact.toJson()), artifact.hash());
    }

    Decider decider() {
        Decider decider = PREPARED.computeIfAbsent(json.value(), text -> Decider.of(Artifact.parse(text)));
        if (!decider.artifact().hash().equals(hash)) {
            throw new ArtifactException(
                    "an executor received artifact " + decider.artifact().hash() + ", but the driver sent " + hash);
        }
        return decider;
    }
}
