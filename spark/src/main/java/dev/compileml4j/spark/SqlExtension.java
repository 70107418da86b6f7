package dev.compileml4j.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.Function1;
import scala.Tuple2;
import scala.runtime.BoxedUnit;

/**
 * Registers SQL functions from Spark's configuration, for users who run no code of their own on the driver.
 *
 * <pre>{@code
 * --conf spark.sql.extensions=dev.compileml4j.spark.SqlExtension
 * --conf spark.compileml.function.decide=decision.json
 * }</pre>
 */
public final class SqlExtension implements Function1<SparkSessionExtensions, BoxedUnit> {
    private static final String PREFIX = "spark.compileml.function.";

    private final Map<String, TaskSettings> loaded = new HashMap<>();
    private final Set<SparkSession> served = Collections.newSetFromMap(new WeakHashMap<>());

    /** Spark calls this. */
    public SqlExtension() {}

    /**
     * Spark builds a session's check rules before it analyses the first query. That hook is the same in Spark 3.5 and
     * 4, whereas {@code injectFunction} needs Catalyst expressions, which are not.
     */
    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
        extensions.injectCheckRule(session -> {
            registerFunctions(session);
            return plan -> BoxedUnit.UNIT;
        });
        return BoxedUnit.UNIT;
    }

    /** Spark repeats the hook and clones sessions. A file that is replaced meanwhile must not change the decisions. */
    private synchronized void registerFunctions(SparkSession spark) {
        if (served.contains(spark)) {
            return;
        }
        for (Tuple2<String, String> function : spark.sparkContext().getConf().getAllWithPrefix(PREFIX)) {
            TaskSettings settings = loaded.computeIfAbsent(function._1(), name -> load(spark, name, function._2()));
            new SparkDecider(spark, settings).register(function._1());
        }
        served.add(spark);
    }

    private static TaskSettings load(SparkSession spark, String name, String path) {
        try {
            return SparkDecider.load(spark, path).settings();
        } catch (IOException e) {
            throw new UncheckedIOException(PREFIX + name + ": " + e.getMessage(), e);
        }
    }
}
