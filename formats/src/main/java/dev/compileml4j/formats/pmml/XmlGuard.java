package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.read.MeteredStream;
import dev.compileml4j.formats.read.NameMeter;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.runtime.contract.LabelRule;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.dmg.pmml.Version;
import org.jpmml.model.filters.ImportFilter;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.ext.Locator2;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.LocatorImpl;

/**
 * Stands between the XML parser and {@link PmmlBinder}. It keeps the limits on a hostile file, leaves out what only
 * describes a model, and has every version of PMML restated as the newest. It uses SAX because the JDK's pull parser
 * prints to standard error at a byte that it cannot decode.
 */
final class XmlGuard extends DefaultHandler2 {
    /** Descriptions, which the standard says do not change a prediction. */
    private static final Set<String> DESCRIPTIVE = Set.of(
            "Header",
            "MiningBuildTask",
            "Extension",
            "ModelStats",
            "ModelExplanation",
            "ModelVerification",
            "Partition",
            "Taxonomy",
            "PCovMatrix",
            "Decisions");

    /** The same among attributes. Tools write words such as NA in them. */
    private static final Set<String> DESCRIPTIVE_ATTRIBUTES = Set.of(
            "confidence", "importance", "df", "modelDF", "numberOfFields", "baselineMethod", "splitCharacteristic");

    /** The attributes that are true or false. Tools write TRUE and True, which the binding would take for false. */
    private static final Set<String> TRUTHS = Set.of("useReasonCodes", "isScorable", "isFinalResult", "missing");

    private static final char REPLACEMENT_CHARACTER = '\uFFFD';
    private static final String SAVE_AS_UTF_8 = ". Save it as UTF-8, and declare encoding=\"UTF-8\"";

    private final MeteredStream meter;
    private final NameMeter names = new NameMeter();
    private final ImportFilter upgrade = new ImportFilter(false);
    private Locator place = new LocatorImpl();
    private String namespace = "";
    private int levelsOpen;
    private int levelsSkipped;

    private XmlGuard(InputStream in, ContentHandler next) {
        meter = new MeteredStream(in);
        upgrade.setContentHandler(next);
    }

    static void parse(InputStream in, ContentHandler next) throws IOException {
        XmlGuard guard = new XmlGuard(in, next);
        try {
            guard.parser().parse(guard.meter, guard);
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
    }

    private static ModelFileException wrongEncoding() {
        return ModelRefusal.notAModel(
                "the XML is not in the encoding that it declares, or declares none and is not UTF-8" + SAVE_AS_UTF_8);
    }

    /** The parser refuses a bad byte only in UTF-8, by that very name. In windows-1252, say, it replaces one. */
    private void requireDecoded(String text) {
        if (text.indexOf(REPLACEMENT_CHARACTER) >= 0
                && !(place instanceof Locator2 at && "UTF-8".equalsIgnoreCase(at.getEncoding()))) {
            throw wrongEncoding();
        }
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
        upgrade.setDocumentLocator(locator);
    }

    @Override
    public void startDocument() throws SAXException {
        upgrade.startDocument();
    }

    @Override
    public void startDTD(String name, String publicId, String systemId) {
        throw ModelRefusal.notAModel("the XML has a DOCTYPE, which PMML does not use and which could refer to"
                + " other files. Remove the declaration");
    }

    @Override
    public void startElement(String uri, String name, String qualifiedName, Attributes attributes) throws SAXException {
        meter.startToken();
        ModelLimit.NESTING.check((long) levelsOpen + levelsSkipped);
        names.count(name);
        for (int i = 0; i < attributes.getLength(); i++) {
            names.count(attributes.getLocalName(i));
        }
        if (levelsOpen == 0) {
            if (!name.equals("PMML")) {
                throw ModelRefusal.notAModel("this XML is not PMML: its root is " + ModelRefusal.quote(name));
            }
            namespace = version(uri, attributes.getValue("version")).getNamespaceURI();
        }
        if (levelsSkipped > 0 || (DESCRIPTIVE.contains(name) && !OwnExtensions.isOne(name, attributes))) {
            levelsSkipped++;
            return;
        }
        levelsOpen++;
        upgrade.startElement(namespace, name, name, telling(attributes));
    }

    /** Tools misspell the namespace, or leave it out. A version that is not known here is read as the newest. */
    private static Version version(String uri, @Nullable String stated) {
        return Stream.of(Version.values())
                .filter(Version::isStandard)
                .filter(known -> uri.isEmpty()
                        ? stated != null && stated.startsWith(known.getVersion())
                        : uri.contains(known.getVersion().replace('.', '_')))
                .findFirst()
                .orElse(Version.PMML_4_4);
    }

    /** The attributes that can change a prediction. One in another namespace is a vendor's. */
    private Attributes telling(Attributes attributes) {
        AttributesImpl kept = new AttributesImpl();
        for (int i = 0; i < attributes.getLength(); i++) {
            String name = attributes.getLocalName(i);
            if (attributes.getURI(i).isEmpty() && !DESCRIPTIVE_ATTRIBUTES.contains(name)) {
                requireDecoded(attributes.getValue(i));
                String value = attributes.getValue(i);
                kept.addAttribute("", name, name, "CDATA", TRUTHS.contains(name) ? truth(name, value) : value);
            }
        }
        return kept;
    }

    private String truth(String attribute, String value) {
        return LabelRule.truth(value)
                .map(String::valueOf)
                .orElseThrow(() -> ModelRefusal.corrupt(
                        attribute + " is " + ModelRefusal.quote(value) + ", and neither true nor false",
                        place.getLineNumber()));
    }

    @Override
    public void characters(char[] text, int start, int length) throws SAXException {
        meter.startToken();
        if (levelsSkipped == 0) {
            requireDecoded(new String(text, start, length));
            upgrade.characters(text, start, length);
        }
    }

    @Override
    public void endElement(String uri, String name, String qualifiedName) throws SAXException {
        meter.startToken();
        if (levelsSkipped > 0) {
            levelsSkipped--;
            return;
        }
        levelsOpen--;
        upgrade.endElement(namespace, name, name);
    }

    @Override
    public void comment(char[] text, int start, int length) {
        meter.startToken();
    }

    @Override
    public void processingInstruction(String target, String data) {
        meter.startToken();
    }
}
