package dev.compileml4j.formats.read;

import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.source.ModelRefusal;
import java.util.Locale;
import java.util.stream.Stream;

/** Says what is wrong with an objective that an importer does not take. The libraries name them alike. */
public final class Objectives {
    private Objectives() {}

    public static ModelFileException refusal(String objective) {
        String cause = "has a link that is not known here";
        if (mentions(objective, "rank", "pairlogit", "query")) {
            cause = "is for ranking within groups";
        } else if (mentions(objective, "multi")) {
            cause = "is for several classes or targets";
        } else if (mentions(objective, "poisson", "gamma", "tweedie", "survival", "cox")) {
            cause = "has a log link";
        }
        return ModelRefusal.wrongTask("the objective " + ModelRefusal.quote(objective) + " " + cause);
    }

    private static boolean mentions(String objective, String... words) {
        return Stream.of(words).anyMatch(objective.toLowerCase(Locale.ROOT)::contains);
    }
}
