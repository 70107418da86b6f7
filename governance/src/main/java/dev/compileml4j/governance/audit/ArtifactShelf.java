package dev.compileml4j.governance.audit;

import dev.compileml4j.runtime.Decider;
import java.util.Optional;

/** The artifacts that an audit may use, by their verified hashes. For one thread. */
public interface ArtifactShelf {
    Optional<Deciders> find(String hash);

    /** Why a hash was not found, to follow it in a sentence. */
    String absence(String hash);

    /** The one artifact that the log is held to, unless this is a folder. */
    Optional<Deciders> only();

    static ArtifactShelf of(Decider decider) {
        Optional<Deciders> only = Optional.of(new Deciders(decider));
        return new ArtifactShelf() {
            @Override
            public Optional<Deciders> find(String hash) {
                return decider.artifact().hash().equals(hash) ? only : Optional.empty();
            }

            @Override
            public String absence(String hash) {
                return "is not the one that was given. Audit with a folder that holds every artifact of the log";
            }

            @Override
            public Optional<Deciders> only() {
                return only;
            }
        };
    }
}
