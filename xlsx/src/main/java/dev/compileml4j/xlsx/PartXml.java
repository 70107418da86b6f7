package dev.compileml4j.xlsx;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The elements of one part of a workbook, one at a time and in bounded memory. Every failure is a refusal. */
final class PartXml implements AutoCloseable {
    /** A parser holds a whole tag, comment or text in memory. Excel's longest cell has 32,767 characters. */
    private static final int MAX_BYTES_BETWEEN_TAGS = 1 << 20;

    private static final int MAX_DEPTH = 100;

    private final String table;
    private final InputStream bytes;
    private final XMLStreamReader xml;
    private int bytesSinceTag;
    private int depth;

    PartXml(String table, InputStream part) {
        this.table = table;
        bytes = new Metered(part);
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // Java counts every &amp; of a large sheet against these, though no entity can be declared.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        try {
            xml = factory.createXMLStreamReader(bytes);
        } catch (XMLStreamException e) {
            throw malformed();
        }
    }

    /** The depth of the current element, at which the root is 1. */
    int depth() {
        return depth;
    }

    /** Moves to the next element inside the one at this depth, however deep. False once that one has ended. */
    boolean nextInside(int parentDepth) {
        try {
            while (depth >= parentDepth && xml.hasNext()) {
                int event = xml.next();
                if (event == XMLStreamConstants.START_ELEMENT) {
                    bytesSinceTag = 0;
                    if (++depth > MAX_DEPTH) {
                        throw malformed();
                    }
                    return true;
                } else if (event == XMLStreamConstants.END_ELEMENT) {
                    depth--;
                } else if (event == XMLStreamConstants.DTD) {
                    throw WorkbookCode.damage(table, "it declares XML entities, which no spreadsheet writes");
                }
            }
            return false;
        } catch (XMLStreamException e) {
            throw malformed();
        }
    }

    /** Moves to the next element anywhere. False at the end of the part. */
    boolean next() {
        return nextInside(0);
    }

    /** Moves to the end of the current element. */
    void skip() {
        int own = depth;
        while (nextInside(own)) {
            // Nothing in it is wanted.
        }
    }

    String name() {
        return xml.getLocalName();
    }

    @Nullable
    String attribute(String name) {
        return xml.getAttributeValue(null, name);
    }

    boolean flag(String name) {
        String value = attribute(name);
        return "1".equals(value) || "true".equals(value);
    }

    int integer(String name, int absent) {
        String value = attribute(name);
        try {
            return value == null ? absent : Integer.parseInt(value);
        } catch (NumberFormatException e) {
            throw malformed();
        }
    }

    /** Reads an element of only text, to its end. */
    String text() {
        try {
            depth--;
            return xml.getElementText();
        } catch (XMLStreamException e) {
            throw malformed();
        }
    }

    private RuntimeException malformed() {
        return WorkbookCode.damage(table, "its XML cannot be read");
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }

    private final class Metered extends FilterInputStream {
        Metered(InputStream part) {
            super(part);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int read = in.read(buffer, offset, length);
            bytesSinceTag += Math.max(read, 0);
            if (bytesSinceTag > MAX_BYTES_BETWEEN_TAGS) {
                throw WorkbookCode.WORKBOOK_TOO_LARGE.refusal(
                        table, "a cell or a tag in the workbook is longer than the limit of 1 MB");
            }
            return read;
        }
    }
}
