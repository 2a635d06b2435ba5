package dev.deskhand.drivers.linux.dbus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Reads marshalled values into strings, numbers, booleans and lists, within limits on nesting and number. The library's
 * own decoder was the largest cost of reading a tree, and has no such limits. Bad data is an unchecked exception.
 */
final class DbusDecoder {
    private static final int DEEPEST = 32;
    private static final int MOST_VALUES = 8_000_000;

    private final byte[] data;
    private final ByteBuffer bytes;
    private int values;

    /** The data begins at a multiple of eight in its message, since values are aligned. */
    DbusDecoder(byte[] data, ByteOrder order, int position) {
        this.data = data;
        this.bytes = ByteBuffer.wrap(data).order(order).position(position);
    }

    /** Reads one value of the first complete type in the signature. */
    Object first(String signature) {
        return value(signature, 0, 0);
    }

    private Object value(String types, int at, int depth) {
        if (depth > DEEPEST || ++values > MOST_VALUES) {
            throw new IllegalArgumentException("too deep or too many");
        }
        char type = types.charAt(at);
        align(type);
        return switch (type) {
            case 'y' -> bytes.get() & 0xFF;
            case 'b' -> bytes.getInt() != 0;
            case 'n' -> (int) bytes.getShort();
            case 'q' -> (int) bytes.getChar();
            case 'i' -> bytes.getInt();
            case 'u', 'h' -> Integer.toUnsignedLong(bytes.getInt());
            case 'x', 't' -> bytes.getLong();
            case 'd' -> bytes.getDouble();
            case 's', 'o' -> text(bytes.getInt());
            case 'g' -> text(bytes.get() & 0xFF);
            case 'v' -> value(text(bytes.get() & 0xFF), 0, depth + 1);
            case 'a' -> array(types, at + 1, depth + 1);
            case '(', '{' -> fields(types, at + 1, depth + 1);
            default -> throw new IllegalArgumentException("unknown type");
        };
    }

    private List<Object> array(String types, int at, int depth) {
        int length = bytes.getInt();
        align(types.charAt(at));
        int end = Objects.checkFromIndexSize(bytes.position(), length, bytes.limit()) + length;
        var items = new ArrayList<>();
        while (bytes.position() < end) {
            items.add(value(types, at, depth));
        }
        return items;
    }

    private List<Object> fields(String types, int first, int depth) {
        var fields = new ArrayList<>(2);
        for (int at = first; types.charAt(at) != ')' && types.charAt(at) != '}'; at = after(types, at)) {
            fields.add(value(types, at, depth));
        }
        return fields;
    }

    /** Where the complete type that starts here ends. */
    private static int after(String types, int start) {
        int open = 0;
        for (int at = start; ; at++) {
            char type = types.charAt(at);
            open += type == '(' || type == '{' ? 1 : type == ')' || type == '}' ? -1 : 0;
            if (open == 0 && type != 'a') {
                return at + 1;
            }
        }
    }

    private String text(int length) {
        int start = bytes.position();
        var text = new String(data, start, length, UTF_8);
        bytes.position(start + length + 1);
        return text;
    }

    private void align(char type) {
        int size = switch (type) {
            case 'y', 'g', 'v' -> 1;
            case 'n', 'q' -> 2;
            case 'x', 't', 'd', '(', '{' -> 8;
            default -> 4;
        };
        bytes.position((bytes.position() + size - 1) & -size);
    }
}
