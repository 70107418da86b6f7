package dev.compileml4j.governance.audit;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ReasonText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where the reason dictionary has a JSON null, we give the fallback, and CompileML for Python gives the word None. In
 * just those places a log may have either.
 */
public final class NullTexts {
    private static final Json NONE = Json.of("None");
    private static final String ADVERSE = "reasons_negative";
    private static final String FAVORABLE = "reasons_positive";

    /** @param list the payload's list of reasons */
    private record Place(String list, Json feature, String field) {}

    private final Map<Place, Json> fallbacks = new HashMap<>();

    public NullTexts(Artifact artifact) {
        ArtifactContent content = Artifacts.content(artifact);
        Json dictionary = member(Artifacts.internals(artifact).document(), "reasons");
        List<ReasonText> texts = content.reasonTexts();
        for (int feature = 0; feature < texts.size(); feature++) {
            String name = content.features().names().get(feature);
            if (member(dictionary, name) instanceof Json.Obj entry) {
                ReasonText text = texts.get(feature);
                Json named = Json.of(name);
                allow(entry, "code", new Place(ADVERSE, named, "code"), text.adverseCode());
                allow(entry, "code", new Place(FAVORABLE, named, "code"), text.favorableCode());
                allow(entry, "negative", new Place(ADVERSE, named, "message"), text.adverseMessage());
                allow(entry, "positive", new Place(FAVORABLE, named, "message"), text.favorableMessage());
            }
        }
    }

    private void allow(Json.Obj entry, String key, Place place, String fallback) {
        if (entry.members().get(key) instanceof Json.Null) {
            fallbacks.put(place, Json.of(fallback));
        }
    }

    /** The payload, with our fallback for each None that stands for a null. */
    public Json.Obj withFallbacks(Json.Obj payload) {
        Json.Obj ours = payload;
        for (String list : List.of(ADVERSE, FAVORABLE)) {
            if (!fallbacks.isEmpty() && member(payload, list) instanceof Json.Array reasons) {
                ours = ours.with(list, Json.array(reasons.items(), reason -> withFallbacks(list, reason)));
            }
        }
        return ours;
    }

    private Json withFallbacks(String list, Json reason) {
        Json ours = reason;
        for (String field : List.of("code", "message")) {
            Json fallback = fallbacks.get(new Place(list, member(reason, "feature"), field));
            if (fallback != null && member(reason, field).equals(NONE)) {
                ours = ((Json.Obj) ours).with(field, fallback);
            }
        }
        return ours;
    }

    private static Json member(Json json, String key) {
        return json instanceof Json.Obj object ? object.members().getOrDefault(key, Json.NULL) : Json.NULL;
    }
}
