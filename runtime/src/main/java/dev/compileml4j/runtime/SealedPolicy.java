package dev.compileml4j.runtime;

import dev.compileml4j.runtime.spec.PolicyRules;

/** The one implementation of {@link Policy}. Its constructor is kept out of the API, so that a field can be added. */
record SealedPolicy(long cutoff, long referFrom, int noticeRanks) implements Policy {
    SealedPolicy(PolicyRules rules) {
        this(rules.cutoff(), rules.referFrom(), rules.ranks());
    }

    @Override
    public Action actionAt(long latentInt) {
        if (latentInt < referFrom) {
            return Action.APPROVE;
        }
        return latentInt < cutoff ? Action.REFER : Action.DECLINE;
    }
}
