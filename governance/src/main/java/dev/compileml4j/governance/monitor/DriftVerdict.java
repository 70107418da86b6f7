package dev.compileml4j.governance.monitor;

import dev.compileml4j.governance.monitor.Alert.Cause;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What monitoring found, in short.
 *
 * @param checked what was looked for, in order
 * @param unconfirmed the changes that are past a limit, on too few rows to rule out chance
 * @param gaps a sentence for each thing that could not be measured or judged
 */
public record DriftVerdict(List<Alert> alerts, List<Cause> checked, long unconfirmed, List<String> gaps) {
    /** One or two sentences. */
    public String summary() {
        if (!alerts.isEmpty()) {
            return alerts.size() + (alerts.size() == 1 ? " alert: " : " alerts: ")
                    + listing(alerts.stream().map(Alert::cause).distinct(), " and ") + ".";
        }
        return "No alert: no firm sign of " + listing(checked.stream(), " or ") + "."
                + (unconfirmed == 0
                        ? ""
                        : " " + unconfirmed + (unconfirmed == 1 ? " figure is" : " figures are")
                                + " past a limit, on too few rows to rule out chance.");
    }

    /** So many, in their order: the first of each cause, then of each feature, and those of segments last. */
    public List<Alert> leading(int count) {
        Set<Alert> shown = Stream.of(
                        firstOfEach(Alert::cause),
                        firstOfEach(Alert::feature),
                        alerts.stream().filter(alert -> alert.segment().isEmpty()),
                        alerts.stream())
                .flatMap(Function.identity())
                .distinct()
                .limit(count)
                .collect(Collectors.toSet());
        return alerts.stream().filter(shown::contains).toList();
    }

    private Stream<Alert> firstOfEach(Function<Alert, ?> key) {
        return alerts.stream()
                .collect(Collectors.toMap(key, alert -> alert, (first, later) -> first, LinkedHashMap::new))
                .values()
                .stream();
    }

    private static String listing(Stream<Cause> causes, String lastJoint) {
        List<String> words = causes.map(Cause::words).toList();
        int last = words.size() - 1;
        return last == 0 ? words.get(0) : String.join(", ", words.subList(0, last)) + lastJoint + words.get(last);
    }
}
