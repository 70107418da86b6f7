package dev.compileml4j.runtime.signature;

import java.math.BigInteger;
import java.security.InvalidKeyException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** One ASN.1 value in DER: as much of it as is needed to find the parts of a key, or of an ECDSA signature. */
final class Der {
    static final int INTEGER = 0x02;
    static final int BIT_STRING = 0x03;
    static final int OCTET_STRING = 0x04;
    static final int OBJECT_ID = 0x06;
    static final int SEQUENCE = 0x30;
    static final int FIRST_OPTIONAL = 0xa0;

    private static final int LONG_LENGTH = 0x80;

    private final int tag;
    private final byte[] content;

    private Der(int tag, byte[] content) {
        this.tag = tag;
        this.content = content;
    }

    /** The one value that fills these bytes. */
    static Der read(byte[] bytes) throws InvalidKeyException {
        List<Der> values = readAll(bytes);
        if (values.size() != 1) {
            throw damaged();
        }
        return values.get(0);
    }

    private static List<Der> readAll(byte[] bytes) throws InvalidKeyException {
        List<Der> values = new ArrayList<>();
        int at = 0;
        while (at < bytes.length) {
            int tag = octet(bytes, at++);
            int length = octet(bytes, at++);
            if (length >= LONG_LENGTH) {
                int octets = length - LONG_LENGTH;
                if (octets < 1 || octets > 2) {
                    throw damaged();
                }
                for (length = 0; octets > 0; octets--) {
                    length = (length << 8) | octet(bytes, at++);
                }
            }
            if (length > bytes.length - at) {
                throw damaged();
            }
            values.add(new Der(tag, Arrays.copyOfRange(bytes, at, at + length)));
            at += length;
        }
        return values;
    }

    private static int octet(byte[] bytes, int at) throws InvalidKeyException {
        if (at >= bytes.length) {
            throw damaged();
        }
        return Byte.toUnsignedInt(bytes[at]);
    }

    boolean is(int wanted) {
        return tag == wanted;
    }

    byte[] content(int wanted) throws InvalidKeyException {
        if (!is(wanted)) {
            throw damaged();
        }
        return content.clone();
    }

    /** The values inside this one. */
    List<Der> items() throws InvalidKeyException {
        return readAll(content);
    }

    Der item(int index) throws InvalidKeyException {
        List<Der> items = items();
        if (index >= items.size()) {
            throw damaged();
        }
        return items.get(index);
    }

    BigInteger integer() throws InvalidKeyException {
        if (content.length == 0) {
            throw damaged();
        }
        return new BigInteger(content(INTEGER));
    }

    /** The bytes of a bit string, without the count of unused bits that leads them. */
    byte[] bits() throws InvalidKeyException {
        if (content.length < 2 || content[0] != 0) {
            throw damaged();
        }
        return Arrays.copyOfRange(content(BIT_STRING), 1, content.length);
    }

    /** An object identifier, as the hex digits of its encoding. */
    String objectId() throws InvalidKeyException {
        return HexFormat.of().formatHex(content(OBJECT_ID));
    }

    static InvalidKeyException damaged() {
        return new InvalidKeyException("the key is damaged. Was the file cut short, or edited?");
    }
}
