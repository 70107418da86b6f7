package dev.compileml4j.model.design;

import java.util.Optional;

/**
 * What the reason of a gap or a special code may have beside its code and its adverse sentence.
 *
 * @param positive the sentence for a record that it counts for
 * @param suppress whether it is never given as a reason, although its column may be
 */
public record FlagExtras(Optional<String> positive, boolean suppress) {
    public static final FlagExtras NONE = new FlagExtras(Optional.empty(), false);

    public static FlagExtras ofPositive(String sentence) {
        return new FlagExtras(Optional.of(sentence), false);
    }

    public FlagExtras withSuppress(boolean never) {
        return new FlagExtras(positive, never);
    }

    public boolean isEmpty() {
        return equals(NONE);
    }

    /** The other's sentence serves if this has none. A mask stays, whichever of the two asks for it. */
    public FlagExtras over(FlagExtras other) {
        return new FlagExtras(positive.or(other::positive), suppress || other.suppress);
    }
}
