package dev.compileml4j.formats.direct;

/** Why no artifact can equal a model. The message is a clause about the model, such as "it has too many steps". */
public final class DirectObstacle extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String clause;

    public DirectObstacle(String clause) {
        super(clause);
        this.clause = clause;
    }

    public String clause() {
        return clause;
    }
}
