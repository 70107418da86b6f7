package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.read.MeteredStream;
import dev.compileml4j.formats.read.NameMeter;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.ext.Locator2;
import org.xml.sax.helpers.LocatorImpl;

/**
 * Reads PMML into elements. Each TreeModel is handed over as it ends, to be emptied, so only one is ever held. It uses
 * SAX because the JDK's pull parser prints to standard error at a byte that it cannot decode.
 */
final class XmlReader extends DefaultHandler2 {
    /** Descriptions, which the standard says do not change a prediction. */
    private static final Set<String> DESCRIPTIVE = Set.of(
            "Header",
            "MiningBuildTask",
            "Extension",
            "ModelStats",
            "ModelExplanation",
            "ModelVerification",
            "Partition",
            "Taxonomy");

    private static final int BYTES_PER_ELEMENT = 120;
    private static final int BYTES_PER_ATTRIBUTE = 48;
    private static final char REPLACEMENT_CHARACTER = '\uFFFD';
    private static final String SAVE_AS_UTF_8 = ". Save it as UTF-8, and declare encoding=\"UTF-8\"";

    private record OpenElement(XmlElement element, StringBuilder text, long heldWhenEmpty) {}

    private final MeteredStream meter;
    private final Consumer<XmlElement> onTree;
    private final NameMeter names = new NameMeter();
    private final Deque<OpenElement> open = new ArrayDeque<>();
    private Locator place = new LocatorImpl();
    private @Nullable XmlElement root;
    private int levelsSkipped;
    private long heldBytes;

    private XmlReader(InputStream in, Consumer<XmlElement> onTree) {
        this.meter = new MeteredStream(in);
        this.onTree = onTree;
    }

    static XmlElement read(InputStream in, Consumer<XmlElement> onTree) throws IOException {
        XmlReader reader = new XmlReader(in, onTree);
        try {
            reader.parser().parse(reader.meter, reader);
        } catch (UnsupportedEncodingException e) {
            throw ModelRefusal.notAModel("the XML declares the unknown encoding "
                    + ModelRefusal.quote(String.valueOf(e.getMessage())) + SAVE_AS_UTF_8);
        } catch (SAXException e) {
            if (e.getException() instanceof CharConversionException) {
                throw wrongEncoding();
            }
            throw ModelRefusal.corrupt(
                    "the XML is not well formed (" + e.getMessage() + ")",
                    e instanceof SAXParseException placed ? placed.getLineNumber() : 0);
        }
        return Objects.requireNonNull(reader.root);
    }

    private static ModelFileException wrongEncoding() {
        return ModelRefusal.notAModel(
                "the XML is not in the encoding that it declares, or declares none and is not UTF-8" + SAVE_AS_UTF_8);
    }

    /** The parser refuses a bad byte only in UTF-8, by that very name. In windows-1252, say, it replaces one. */
    private String decoded(String text) {
        if (text.indexOf(REPLACEMENT_CHARACTER) >= 0
                && !(place instanceof Locator2 at && "UTF-8".equalsIgnoreCase(at.getEncoding()))) {
            throw wrongEncoding();
        }
        return text;
    }

    private SAXParser parser() {
        try {
            SAXParser parser = SAXParserFactory.newDefaultNSInstance().newSAXParser();
            parser.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
            parser.setProperty("http://xml.org/sax/properties/lexical-handler", this);
            // Newer JDKs stop at 100 levels, and a tree's depth is its nesting. Our own limit applies instead.
            parser.setProperty("jdk.xml.maxElementDepth", 0);
            return parser;
        } catch (ParserConfigurationException | SAXException e) {
            throw new IllegalStateException("the JDK's XML parser lacks a setting", e);
        }
    }

    @Override
    public void setDocumentLocator(Locator locator) {
        place = locator;
    }

    @Override
    public void startDTD(String name, String publicId, String systemId) {
        throw ModelRefusal.notAModel("the XML has a DOCTYPE, which PMML does not use and which could refer to"
                + " other files. Remove the declaration");
    }

    @Override
    public void startElement(String namespace, String name, String qualifiedName, Attributes attributes) {
        meter.startToken();
        ModelLimit.NESTING.check((long) open.size() + levelsSkipped);
        names.count(name);
        for (int i = 0; i < attributes.getLength(); i++) {
            names.count(attributes.getLocalName(i));
        }
        if (open.isEmpty() && !name.equals("PMML")) {
            throw ModelRefusal.notAModel("this XML is not PMML: its root is " + ModelRefusal.quote(name));
        }
        if (levelsSkipped > 0 || DESCRIPTIVE.contains(name)) {
            levelsSkipped++;
            return;
        }
        XmlElement parent = open.isEmpty() ? null : open.element().element();
        XmlElement element = new XmlElement(name, place.getLineNumber(), byName(attributes), parent);
        open.push(new OpenElement(element, new StringBuilder(0), heldBytes));
    }

    private Map<String, String> byName(Attributes attributes) {
        Map<String, String> values = new HashMap<>();
        hold(BYTES_PER_ELEMENT);
        for (int i = 0; i < attributes.getLength(); i++) {
            values.put(attributes.getLocalName(i), decoded(attributes.getValue(i)));
            hold(BYTES_PER_ATTRIBUTE + attributes.getValue(i).length());
        }
        return values;
    }

    @Override
    public void characters(char[] text, int start, int length) {
        meter.startToken();
        OpenElement current = open.element();
        if (levelsSkipped == 0 && current.element().is("Array")) {
            current.text().append(text, start, length);
            ModelLimit.TOKEN_BYTES.check(current.text().length());
            hold(2L * length);
        }
    }

    @Override
    public void endElement(String namespace, String name, String qualifiedName) {
        meter.startToken();
        if (levelsSkipped > 0) {
            levelsSkipped--;
            return;
        }
        OpenElement ended = open.pop();
        XmlElement element = ended.element();
        element.setText(ended.text().isEmpty() ? "" : decoded(ended.text().toString()));
        if (element.is("TreeModel")) {
            onTree.accept(element);
            heldBytes = ended.heldWhenEmpty()
                    + (long) BYTES_PER_ELEMENT * element.children().size();
        }
        if (open.isEmpty()) {
            root = element;
        } else {
            open.element().element().children().add(element);
        }
    }

    @Override
    public void comment(char[] text, int start, int length) {
        meter.startToken();
    }

    @Override
    public void processingInstruction(String target, String data) {
        meter.startToken();
    }

    private void hold(long bytes) {
        heldBytes += bytes;
        ModelLimit.HELD_BYTES.check(heldBytes);
    }
}
