package dev.compileml4j.compiler.importers;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.compileml4j.compiler.CompileException;
import dev.compileml4j.compiler.importers.boosters.JsonModels;
import dev.compileml4j.compiler.importers.boosters.LightGbmImporter;
import dev.compileml4j.compiler.importers.document.Document;
import dev.compileml4j.compiler.importers.onnx.OnnxImporter;
import dev.compileml4j.compiler.importers.pmml.PmmlImporter;
import dev.compileml4j.compiler.importers.source.Limit;
import dev.compileml4j.compiler.importers.source.Refusal;
import dev.compileml4j.compiler.importers.source.SourceModel;
import java.io.CharConversionException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Imports another library's model exactly, or refuses it. */
public final class ModelFile {
    private ModelFile() {}

    /** Throws a {@link CompileException} that names the file, the cause and the remedy. */
    public static SourceModel read(Path file) {
        try {
            return parse(file);
        } catch (CompileException e) {
            throw new CompileException(file + ": " + e.getMessage() + ".", e);
        } catch (IOException e) {
            throw new CompileException(file + ": " + explain(e) + ".", e);
        }
    }

    private static SourceModel parse(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new CompileException((Files.exists(file) ? "this is not a plain file" : "there is no such file")
                    + ". Give the path of a saved model");
        }
        long size = Files.size(file);
        Limit.FILE_BYTES.check(size);
        ModelFormat format = ModelFormat.of(file);
        try (InputStream in = Files.newInputStream(file)) {
            return switch (format) {
                case JSON, UBJSON -> JsonModels.read(new Document(file, format == ModelFormat.UBJSON));
                case LIGHTGBM -> LightGbmImporter.read(in);
                case ONNX -> OnnxImporter.read(in, (int) size);
                case PMML -> PmmlImporter.read(in);
            };
        }
    }

    private static @Nullable String explain(IOException failure) {
        if (failure instanceof StreamConstraintsException limit
                && !limit.getOriginalMessage().startsWith("Number")) {
            return (limit.getOriginalMessage().startsWith("Name") ? Limit.KEY_BYTES : Limit.TOKEN_BYTES)
                    .passed()
                    .getMessage();
        }
        if (failure instanceof JsonProcessingException json) {
            JsonLocation at = json.getLocation();
            String place = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            String cause = json.getOriginalMessage().split(":| \\(", 2)[0];
            return Refusal.corrupt("the JSON is not valid" + place + " (" + cause + ")")
                    .getMessage();
        }
        if (failure instanceof EOFException || failure instanceof InvalidProtocolBufferException) {
            return Refusal.corrupt("it ends, or breaks off, in the middle of a value")
                    .getMessage();
        }
        if (failure instanceof CharacterCodingException || failure instanceof CharConversionException) {
            return Refusal.corrupt("its text is not UTF-8").getMessage();
        }
        return "it cannot be read (" + failure + ")";
    }
}
