package dev.deskhand.drivers.linux.x11.wire;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import java.nio.ByteBuffer;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class X11ParsingTest {
    private static final byte[] HOST = "desk".getBytes(US_ASCII);

    @Property(seed = "1", tries = 100)
    void everySpellingOfALocalDisplayHasOneIdentity(@ForAll @IntRange(max = 59_000) int number) {
        for (String spelling :
                List.of(":" + number, ":" + number + ".1", "unix:" + number, "unix/desk:" + number + " ")) {
            assertThat(X11DisplayName.parse(spelling).orElseThrow()).hasToString(":" + number);
        }
    }

    @Example
    void aForwardedDisplayKeepsItsHost() {
        assertThat(X11DisplayName.parse("LocalHost:10.0")).contains(new X11DisplayName("localhost", 10, 0));
        assertThat(X11DisplayName.parse("[::1]:2")).contains(new X11DisplayName("::1", 2, 0));
    }

    @Property(seed = "2", tries = 200)
    void theCookieOfThisHostAndDisplayIsFoundWhateverDamageFollows(@ForAll byte[] damage) {
        ByteBuffer file = ByteBuffer.allocate(200 + damage.length);
        entry(file, "other", "0", "wrong");
        entry(file, "desk", "10", "wrong");
        entry(file, "desk", "0", "right");

        assertThat(Xauthority.cookie(file.put(damage).array(), true, HOST, 0))
                .asString(US_ASCII)
                .isEqualTo("right");
        assertThat(Xauthority.cookie(damage, true, HOST, 0)).isEmpty();
    }

    @Property(seed = "3", tries = 300)
    void anyGreetingIsReadOrGivesACodedFailure(@ForAll byte[] greeting) {
        try {
            assertThat(X11Setup.parse(new X11Packet(greeting), 0).depth()).isBetween(0, 255);
        } catch (Failure e) {
            assertThat(e.code()).isIn(Code.PROTOCOL_ERROR, Code.NO_DISPLAY);
        }
    }

    private static void entry(ByteBuffer file, String host, String display, String secret) {
        file.putShort((short) 256);
        for (String field : List.of(host, display, Xauthority.SCHEME, secret)) {
            file.putShort((short) field.length()).put(field.getBytes(US_ASCII));
        }
    }
}
