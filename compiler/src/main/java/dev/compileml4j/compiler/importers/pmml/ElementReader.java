package dev.compileml4j.compiler.importers.pmml;

import dev.compileml4j.compiler.CompileException;
import dev.compileml4j.compiler.importers.source.Limit;
import dev.compileml4j.compiler.importers.source.MeteredStream;
import dev.compileml4j.compiler.importers.source.NameMeter;
import dev.compileml4j.compiler.importers.source.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads PMML into elements. Each TreeModel is handed over as it ends, to be emptied, so only one is ever held. */
final class ElementReader {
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

    private final MeteredStream meter;
    private final XMLStreamReader xml;
    private final Consumer<Element> onTree;
    private final NameMeter names = new NameMeter();
    private long heldBytes;

    private ElementReader(InputStream in, Consumer<Element> onTree) throws XMLStreamException, IOException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // Newer JDKs stop at 100 levels, and a tree's depth is its nesting. Our own limit applies instead.
        factory.setProperty("jdk.xml.maxElementDepth", 0);
        this.meter = new MeteredStream(in);
        this.xml = factory.createXMLStreamReader(XmlText.of(meter));
        this.onTree = onTree;
    }

    static Element read(InputStream in, Consumer<Element> onTree) throws IOException {
        try {
            return new ElementReader(in, onTree).document();
        } catch (XMLStreamException e) {
            if (e.getNestedException() instanceof IOException unreadable) {
                throw unreadable;
            }
            String message = String.valueOf(e.getMessage());
            String line =
                    e.getLocation() == null ? "" : " on line " + e.getLocation().getLineNumber();
            throw Refusal.corrupt("the XML is not well formed" + line + " ("
                    + message.substring(message.lastIndexOf('\n') + 1).replace("Message: ", "") + ")");
        }
    }

    private Element document() throws XMLStreamException {
        for (int event = next(); event != XMLStreamConstants.START_ELEMENT; event = next()) {
            if (event == XMLStreamConstants.DTD) {
                throw new CompileException("the XML has a DOCTYPE, which PMML does not use and which could refer to"
                        + " other files. Remove the declaration");
            }
        }
        if (!xml.getLocalName().equals("PMML")) {
            throw new CompileException("this XML is not PMML: its root is " + Refusal.quote(xml.getLocalName()));
        }
        Element root = element(null, 0);
        while (xml.hasNext()) {
            next();
        }
        return root;
    }

    private Element element(@Nullable Element parent, int level) throws XMLStreamException {
        Limit.NESTING.check(level);
        Element element = new Element(xml.getLocalName(), xml.getLocation().getLineNumber(), attributes(), parent);
        long heldWhenEmpty = heldBytes;
        StringBuilder text = new StringBuilder(0);
        for (int event = next(); event != XMLStreamConstants.END_ELEMENT; event = next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                if (DESCRIPTIVE.contains(xml.getLocalName())) {
                    skip(level + 1);
                } else {
                    element.children().add(element(element, level + 1));
                }
            } else if (element.is("Array") && event != XMLStreamConstants.COMMENT && xml.hasText()) {
                text.append(xml.getText());
                Limit.TOKEN_BYTES.check(text.length());
                hold(2L * xml.getTextLength());
            }
        }
        element.setText(text.isEmpty() ? "" : text.toString());
        if (element.is("TreeModel")) {
            onTree.accept(element);
            heldBytes = heldWhenEmpty
                    + (long) BYTES_PER_ELEMENT * element.children().size();
        }
        return element;
    }

    private Map<String, String> attributes() {
        Map<String, String> attributes = new HashMap<>();
        hold(BYTES_PER_ELEMENT);
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            attributes.put(xml.getAttributeLocalName(i), xml.getAttributeValue(i));
            hold(BYTES_PER_ATTRIBUTE + xml.getAttributeValue(i).length());
        }
        return attributes;
    }

    private void skip(int level) throws XMLStreamException {
        Limit.NESTING.check(level);
        for (int event = next(); event != XMLStreamConstants.END_ELEMENT; event = next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                skip(level + 1);
            }
        }
    }

    private int next() throws XMLStreamException {
        meter.startToken();
        int event = xml.next();
        if (event == XMLStreamConstants.START_ELEMENT) {
            names.count(xml.getLocalName());
            for (int i = 0; i < xml.getAttributeCount(); i++) {
                names.count(xml.getAttributeLocalName(i));
            }
        }
        return event;
    }

    private void hold(long bytes) {
        heldBytes += bytes;
        Limit.HELD_BYTES.check(heldBytes);
    }
}
