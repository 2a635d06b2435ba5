package dev.deskhand.drivers.linux.dbus;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.freedesktop.dbus.exceptions.DBusException;
import org.freedesktop.dbus.messages.MessageFactory;
import org.freedesktop.dbus.messages.constants.Endian;
import org.freedesktop.dbus.types.UInt32;
import org.freedesktop.dbus.types.Variant;
import org.junit.jupiter.api.Test;

class DbusDecoderTest {
    private static DbusValue decode(String signature, byte[] body, ByteOrder order) {
        return new DbusMessage(
                        new DbusHeader(DbusHeader.RETURN, order, "", "", "", 1, "", signature, 0), body, List.of())
                .value();
    }

    /** Marshalled by the library, and read back by us. */
    private static DbusValue roundTrip(boolean bigEndian, String signature, Object value) throws DBusException {
        var bytes = new ByteArrayOutputStream();
        var call = new MessageFactory(bigEndian ? Endian.BIG : Endian.LITTLE)
                .createMethodCall("a.b", "/", "a.b", "C", (byte) 0, signature, new Object[] {value});
        Arrays.stream(call.getWireData()).filter(Objects::nonNull).forEach(bytes::writeBytes);
        byte[] message = bytes.toByteArray();
        ByteOrder order = bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        int length = ByteBuffer.wrap(message).order(order).getInt(4);
        return decode(signature, Arrays.copyOfRange(message, message.length - length, message.length), order);
    }

    @Property(seed = "3", tries = 200)
    void whatTheLibraryWritesIsReadBackInEitherByteOrder(
            @ForAll boolean bigEndian,
            @ForAll @Size(max = 5) List<@StringLength(max = 9) @Chars({'a', 'é', '世'}) String> names,
            @ForAll int number,
            @ForAll double fraction)
            throws DBusException {
        Object[] item = {names, number, new Variant<>(fraction), new UInt32(Integer.toUnsignedLong(number)), true};
        DbusValue last = roundTrip(bigEndian, "a(asivub)", List.of(item, item)).at(1);
        assertThat(last.at(0).items().stream().map(DbusValue::text)).containsExactlyElementsOf(names);
        assertThat(last.at(1).number()).isEqualTo(number);
        assertThat(last.at(2).fraction()).hasValue(fraction);
        assertThat(last.at(3).number()).isEqualTo(Integer.toUnsignedLong(number));
        assertThat(last.at(4).isTrue()).isTrue();
    }

    @Property(seed = "3", tries = 3000)
    void noBytesYieldMoreItemsThanTheyAreLong(
            @ForAll @StringLength(min = 1, max = 8) @Chars({'a', '(', ')', '{', 's', 'v', 'u', 'y', 'd', '?'})
                    String signature,
            @ForAll @Size(max = 40) byte[] body) {
        assertThat(decode(signature, body, ByteOrder.LITTLE_ENDIAN).size())
                .isLessThanOrEqualTo(body.length + signature.length());
    }

    @Test
    void variantsNestedWithoutEndReadAsNothing() {
        byte[] body = "\1v\0".repeat(100_000).getBytes(StandardCharsets.US_ASCII);
        assertThat(decode("v", body, ByteOrder.LITTLE_ENDIAN).isPresent()).isFalse();
    }
}
