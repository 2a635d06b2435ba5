package dev.deskhand.core.websocket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebSocketFramesTest {
    private static final int CAP = 1 << 20;

    /** Around each length at which the header changes its form. */
    @Provide
    Arbitrary<Integer> lengths() {
        return Arbitraries.oneOf(
                Arbitraries.integers().between(0, 130), Arbitraries.integers().between(0xFFFF - 3, 0xFFFF + 3));
    }

    @Provide
    Arbitrary<List<Integer>> fragmentLengths() {
        return lengths().list().ofMinSize(1).ofMaxSize(4);
    }

    @Property(seed = "1", tries = 200)
    void aMessageArrivesWholeHoweverItIsSplitAndWhateverPingsComeBetween(
            @ForAll("fragmentLengths") List<Integer> lengths, @ForAll boolean text, @ForAll long seed)
            throws IOException {
        int opcode = text ? WebSocketFrames.TEXT : WebSocketFrames.BINARY;
        var wire = new ByteArrayOutputStream();
        var sent = new ByteArrayOutputStream();
        for (int i = 0; i < lengths.size(); i++) {
            byte[] fragment = noise(lengths.get(i), seed + i);
            sent.write(fragment);
            wire.write(serverFrame(0x80 | WebSocketFrames.PING, new byte[] {(byte) i}));
            wire.write(serverFrame((i == lengths.size() - 1 ? 0x80 : 0) | (i == 0 ? opcode : 0), fragment));
        }
        wire.write(wire.toByteArray());

        var frames = new WebSocketFrames(new ByteArrayInputStream(wire.toByteArray()), CAP);
        for (int round = 0; round < 2; round++) {
            for (int i = 0; i < lengths.size(); i++) {
                assertThat(frames.next().payload()).containsExactly(i);
            }
            WebSocketFrames.Message message = frames.next();
            assertThat(message.opcode()).isEqualTo(opcode);
            assertThat(message.payload()).isEqualTo(sent.toByteArray());
        }
    }

    @Property(seed = "2", tries = 200)
    void aSentFrameUnmasksToItsPayload(@ForAll("lengths") int length, @ForAll int mask) {
        byte[] payload = noise(length, mask);
        byte[] frame = WebSocketFrames.encode(WebSocketFrames.TEXT, payload, mask);

        byte[] header = Arrays.copyOf(serverFrame(0x81, payload), frame.length - length - 4);
        header[1] |= (byte) 0x80;
        assertThat(frame).startsWith(header);
        byte[] unmasked = new byte[length];
        for (int i = 0; i < length; i++) {
            unmasked[i] = (byte) (frame[header.length + 4 + i] ^ frame[header.length + i % 4]);
        }
        assertThat(unmasked).isEqualTo(payload);
    }

    @Property(seed = "3", tries = 500)
    void anyBytesEndInARefusalOrTheEndOfTheStream(@ForAll @Size(max = 40) byte[] bytes) {
        var frames = new WebSocketFrames(new ByteArrayInputStream(bytes), CAP);
        assertThatThrownBy(() -> {
                    for (int i = 0; i <= bytes.length; i++) {
                        assertThat(frames.next().payload()).hasSizeLessThan(bytes.length);
                    }
                })
                .isInstanceOfAny(ProtocolException.class, EOFException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"c100", "8180", "8300", "8b00", "0900", "897e007e", "8000", "01008100"})
    void aFrameThatTheProtocolForbidsIsRefused(String hex) {
        assertThatThrownBy(framesOf(hex)::next).hasMessageContaining("malformed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"817f0000000000100001", "817fffffffffffffffff", "010141807f0000000000100000"})
    void aMessageOverTheCapIsRefusedBeforeItsBytesArrive(String hex) {
        assertThatThrownBy(framesOf(hex)::next).hasMessage("it sent a message of over 1 MiB");
    }

    static byte[] serverFrame(int first, byte[] payload) {
        ByteBuffer frame = ByteBuffer.allocate(10 + payload.length).put((byte) first);
        if (payload.length < 126) {
            frame.put((byte) payload.length);
        } else if (payload.length < 65_536) {
            frame.put((byte) 126).putShort((short) payload.length);
        } else {
            frame.put((byte) 127).putLong(payload.length);
        }
        return Arrays.copyOf(frame.put(payload).array(), frame.position());
    }

    private static WebSocketFrames framesOf(String hex) {
        return new WebSocketFrames(new ByteArrayInputStream(HexFormat.of().parseHex(hex)), CAP);
    }

    private static byte[] noise(int length, long seed) {
        byte[] bytes = new byte[length];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }
}
