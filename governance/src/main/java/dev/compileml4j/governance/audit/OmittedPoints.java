package dev.compileml4j.governance.audit;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Points;
import java.util.Optional;

/** Another runtime of the specification knows no points. So a line may go without them, until some line has had them. */
public final class OmittedPoints {
    private final Optional<Points> points;
    private boolean logHasPoints;
    private long excused;

    public OmittedPoints(ArtifactContent content) {
        points = content.points();
    }

    /** The payload, with the points of its own {@code latent_int} if it is excused for having none. */
    public Json.Obj fillIn(Json.Obj payload) {
        logHasPoints |= payload.members().containsKey(Points.FIELD);
        if (points.isEmpty() || logHasPoints || !(payload.members().get("latent_int") instanceof Json.Int latent)) {
            return payload;
        }
        excused++;
        return payload.with(Points.FIELD, points.get().of(latent.value()));
    }

    public Optional<Problem> warning() {
        return excused == 0
                ? Optional.empty()
                : Optional.of(Problem.of(
                        EvidenceCode.POINTS_NOT_LOGGED,
                        "The artifact has points, but " + excused
                                + " of the lines state none, as in another runtime's log"));
    }
}
