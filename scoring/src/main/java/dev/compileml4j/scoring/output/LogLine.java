package dev.compileml4j.scoring.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.log.LogEntry;
import dev.compileml4j.runtime.log.PendingLine;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;

/** What the log will say of one row, once it is known that the row's decision is to be delivered. */
record LogLine(Json id, Json.Obj notes, String inputField, String inputJson, String decisionJson) {
    PendingLine prepare(String artifactHash, Instant time) {
        return new LogEntry(id, time, artifactHash, notes, inputField, inputJson, decisionJson).prepare();
    }

    /** About the length of the line. */
    long chars() {
        return (long) JsonWriter.compact(id).length()
                + (notes.members().isEmpty() ? 0 : JsonWriter.compact(notes).length())
                + inputJson.length()
                + decisionJson.length();
    }

    void writeTo(DataOutput out) throws IOException {
        for (String part :
                new String[] {JsonWriter.compact(id), JsonWriter.compact(notes), inputField, inputJson, decisionJson}) {
            byte[] bytes = part.getBytes(UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
        }
    }

    static LogLine readFrom(DataInput in) throws IOException {
        return new LogLine(
                JsonReader.read(text(in)), (Json.Obj) JsonReader.read(text(in)), text(in), text(in), text(in));
    }

    private static String text(DataInput in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return new String(bytes, UTF_8);
    }
}
