package dev.compileml4j.export.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.PolicyRules;
import dev.compileml4j.runtime.spec.Sha256;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a C or COBOL caller is compiled with. It depends on the input columns and on nothing that training changes, so a
 * retrained model goes in under the same caller. Each call carries its ids, and the program refuses any others.
 */
final class CallerLayout {
    /** Raise it with any change to the place or the meaning of a field in the header or the copybook. */
    private static final int VERSION = 1;

    private static final int USUAL_REASONS = 32;
    private static final int USUAL_FEATURES_A_COLUMN = 4;
    private static final int SPARE_FEATURES = 64;
    private static final int ID_BYTES = 8;

    static final int NOTICE_REASONS = PolicyRules.PRINCIPAL_REASONS + 1;

    /** The size of a field or a table. It doubles for the rare model that needs more, which gives another layout. */
    record Room(String what, int usual, int needed) {
        int size() {
            int size = usual;
            while (size < needed) {
                size *= 2;
            }
            return size;
        }
    }

    final Room features;
    final Room reasons;
    private final ProgramTables tables;
    private final List<Room> rooms;

    /** A language that keeps text in fields adds the room of each. */
    CallerLayout(ProgramTables tables, Room... texts) {
        this.tables = tables;
        this.features = new Room(
                "numeric features",
                USUAL_FEATURES_A_COLUMN * tables.inputs().size() + SPARE_FEATURES,
                tables.content().features().count());
        this.reasons = new Room("reasons on a side", USUAL_REASONS, tables.ranks());
        this.rooms =
                Stream.concat(Stream.of(features, reasons), Stream.of(texts)).toList();
    }

    Map<String, Object> templateValues() {
        // A program serves a caller that was compiled with fewer of these parts, and not one with more.
        String parts = (tables.explains() ? "E" : "-")
                + (tables.artifact().hasPoints() ? "P" : "-")
                + (tables.hasPolicy() ? "A" : "-");
        return Map.of(
                "layout", recordId(),
                "parts", parts,
                "encoding", encodingId(),
                "feature_slots", features.size(),
                "reason_slots", reasons.size(),
                "notice_slots", NOTICE_REASONS);
    }

    List<String> warnings() {
        return rooms.stream()
                .filter(room -> room.needed() > room.usual())
                .map(room -> "This export needs room for " + room.needed() + " " + room.what()
                        + ", and the usual layout has " + room.usual() + ". Its layout has " + room.size()
                        + ", so compile its callers again if they were built for another model")
                .toList();
    }

    /** Starts with L, which no request of release 0.1 does. */
    private String recordId() {
        List<Object> facts = new ArrayList<>(List.of(VERSION));
        rooms.forEach(room -> facts.add(room.size()));
        for (Input input : tables.inputs()) {
            String type = input instanceof Input.TextCategory text ? (text.isBoolean() ? "boolean" : "text") : "number";
            facts.addAll(List.of(input.column(), type, input.form().unit()));
        }
        return "L" + digest(facts);
    }

    /** What numeric features mean. Training changes this, as when it gives a category's labels other codes. */
    private String encodingId() {
        Features all = tables.content().features();
        List<Object> facts = new ArrayList<>(all.names());
        for (Input input : tables.inputs()) {
            facts.addAll(List.of("input", input.feature(), input.missingFlag().orElse(-1)));
            for (Input.SpecialValue special : input.specialValues()) {
                facts.addAll(List.of(
                        Double.toHexString(special.value()),
                        special.flag().orElse(-1),
                        Double.toHexString(all.baseline().get(input.feature()))));
            }
            if (input instanceof Input.Category category) {
                facts.add(category.size());
                facts.add(category.unmatched() instanceof Unmatched.Other other ? other.code() : -1);
            }
            if (input instanceof Input.TextCategory text) {
                facts.addAll(text.labels());
            } else if (input instanceof Input.NumericCategory numbers) {
                numbers.values().forEach(value -> facts.add(Double.toHexString(value)));
            }
        }
        return digest(facts);
    }

    private static String digest(List<Object> facts) {
        MessageDigest sha = Sha256.newDigest();
        facts.stream().map(String::valueOf).forEach(fact -> sha.update((fact.length() + ":" + fact).getBytes(UTF_8)));
        return HexFormat.of().withUpperCase().formatHex(sha.digest(), 0, ID_BYTES);
    }
}
