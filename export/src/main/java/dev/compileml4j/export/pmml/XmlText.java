package dev.compileml4j.export.pmml;

import dev.compileml4j.export.problems.ExportCode;
import jakarta.xml.bind.JAXBException;
import java.io.StringWriter;
import java.util.Locale;
import javax.xml.transform.stream.StreamResult;
import org.dmg.pmml.PMML;
import org.jpmml.model.JAXBSerializer;

/** Writes XML from which a parser reads the user's text back unchanged. */
final class XmlText {
    private XmlText() {}

    /** The text itself, if XML can hold it. {@code role} is such as "the label". */
    static String checked(String role, String text) {
        text.codePoints().filter(c -> !isAllowed(c)).findFirst().ifPresent(c -> {
            throw ExportCode.PMML_TEXT_UNSUPPORTED.refusal(String.format(
                    Locale.ROOT,
                    "%s \"%s\" has the character U+%04X, which XML cannot hold. Take it out, and compile again",
                    role,
                    text.replaceAll("[\\p{Cc}\\p{Cs}]", "?"),
                    c));
        });
        return text;
    }

    private static boolean isAllowed(int c) {
        if (c < ' ') {
            return c == '\t' || c == '\n' || c == '\r';
        }
        return Character.getType(c) != Character.SURROGATE && c != 0xfffe && c != 0xffff;
    }

    static String of(PMML document) {
        StringWriter text = new StringWriter();
        try {
            new JAXBSerializer().marshalPretty(document, new StreamResult(text));
        } catch (JAXBException e) {
            throw new IllegalStateException("the PMML could not be written", e);
        }
        // The library escapes line ends but not tabs, and a parser reads a bare tab in an attribute as a space.
        return text.toString().replace("\t", "&#9;");
    }
}
