package dev.compileml4j.formats.file;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.formats.catboost.CatBoostImporter;
import dev.compileml4j.formats.ebm.EbmImporter;
import dev.compileml4j.formats.lightgbm.LightGbmImporter;
import dev.compileml4j.formats.onnx.OnnxImporter;
import dev.compileml4j.formats.pmml.PmmlImporter;
import dev.compileml4j.formats.read.CandidateFile;
import dev.compileml4j.formats.read.ModelFormat;
import dev.compileml4j.formats.source.ModelCode;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.stated.RiskDirection;
import dev.compileml4j.formats.stated.StatedModel;
import dev.compileml4j.formats.xgboost.XgboostImporter;
import java.io.CharConversionException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Imports another library's model exactly, or refuses it. */
public final class ModelFile {
    private static final List<ModelFormat> FORMATS = List.of(
            XgboostImporter.FORMAT,
            LightGbmImporter.FORMAT,
            CatBoostImporter.FORMAT,
            EbmImporter.FORMAT,
            OnnxImporter.FORMAT,
            PmmlImporter.FORMAT);

    private ModelFile() {}

    /** The model as its file has it. */
    public static SourceModel read(Path file) {
        return read(file, ModelReading.AS_SAVED);
    }

    /** Throws a {@link ModelFileException} that names the file, the cause and the remedy. */
    public static SourceModel read(Path file, ModelReading reading) {
        return read(file, reading, UnaryOperator.identity());
    }

    /**
     * The model for an artifact, whose prediction must rise with risk.
     *
     * @param badValue the bad outcome in the table, if the user names one
     */
    public static SourceModel readAsRisk(Path file, ModelReading reading, Optional<String> badValue) {
        return read(file, reading, model -> RiskDirection.settled(model, badValue));
    }

    private static SourceModel read(Path file, ModelReading reading, UnaryOperator<SourceModel> finish) {
        try {
            return finish.apply(StatedModel.of(parse(file, reading), reading));
        } catch (ModelFileException e) {
            throw inFile(file, e, e);
        } catch (IOException e) {
            throw inFile(file, explain(e), e);
        }
    }

    private static ModelFileException inFile(Path file, ModelFileException refusal, Exception cause) {
        return new ModelFileException(
                refusal.problems().get(0).then(Sentence.of(".")).inFile(file.toString()), cause);
    }

    private static SourceModel parse(Path file, ModelReading reading) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new ModelFileException(ModelCode.MODEL_UNREADABLE.of(
                    (Files.exists(file) ? "this is not a plain file" : "there is no such file")
                            + ". Give the path of a saved model"));
        }
        try (InputStream in = Files.newInputStream(file)) {
            CandidateFile candidate = new CandidateFile(file, in, reading);
            for (ModelFormat format : FORMATS) {
                if (format.recognises().test(candidate)) {
                    if (!reading.pandasCategories().isEmpty() && !format.equals(LightGbmImporter.FORMAT)) {
                        throw StatedModel.misfit(
                                Setting.PANDAS_CATEGORIES, "is for LightGBM, and this is " + format.name());
                    }
                    return format.importer().read(candidate);
                }
            }
            throw ModelRefusal.notAModel(UnreadableFiles.advice(candidate, FORMATS));
        }
    }

    private static ModelFileException explain(IOException failure) {
        if (failure instanceof EOFException) {
            return ModelRefusal.corrupt("it ends, or breaks off, in the middle of a value");
        }
        if (failure instanceof CharacterCodingException || failure instanceof CharConversionException) {
            return ModelRefusal.corrupt("its text is not UTF-8");
        }
        return new ModelFileException(ModelCode.MODEL_UNREADABLE.of("it cannot be read (" + failure + ")"));
    }
}
