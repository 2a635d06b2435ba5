package dev.deskhand.server.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.ToolFilter;
import dev.deskhand.core.text.Texts;
import java.nio.file.Path;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RelayGreetingTest {
    @Property(seed = "1", tries = 200)
    void aCallerArrivesAsItWasSent(@ForAll String name, @ForAll String value, @ForAll boolean sandbox) {
        var environment = new Environment(Map.of(clean(name).replace("=", ""), clean(value) + "=\n", "EMPTY", ""));
        Caller caller = Caller.of("call:/a b", Path.of("/a b"), environment)
                .limitedTo(ToolFilter.parse("computer,batch,!computer_type"))
                .sandboxOnly(sandbox)
                .over(Caller.Attachment.DETACHED);
        GreetingFields arrived = GreetingFields.decode(
                RelayGreeting.of(caller, new BuildVersion("1.2", 3)).encode());
        assertThat(RelayGreeting.callerIn(arrived)).isEqualTo(caller);
        assertThat(RelayGreeting.buildIn(arrived)).isEqualTo(new BuildVersion("1.2", 3));
    }

    @Property(seed = "1", tries = 200)
    void noiseIsNoCallerAndNoNewerBuild(@ForAll byte[] noise) {
        GreetingFields fields = GreetingFields.decode(noise);
        assertThatThrownBy(() -> RelayGreeting.callerIn(fields)).isInstanceOf(IllegalArgumentException.class);
        assertThat(RelayGreeting.buildIn(fields).newerThan(new BuildVersion("0.1.0", 1)))
                .isFalse();
    }

    @Test
    void theVersionDecidesWhichBuildIsNewerAndThenTheTime() {
        assertThat(new BuildVersion("0.10.0", 1).newerThan(new BuildVersion("0.9.0", 2)))
                .isTrue();
        assertThat(new BuildVersion("0.9.0", 2).newerThan(new BuildVersion("0.10.0", 1)))
                .isFalse();
        assertThat(new BuildVersion("0.9.0", 2).newerThan(new BuildVersion("0.9.0", 1)))
                .isTrue();
        assertThat(new BuildVersion("0.9.0", 1).newerThan(new BuildVersion("0.9.0", 1)))
                .isFalse();
    }

    private static String clean(String text) {
        return Texts.wellFormed(text).replace("\0", "");
    }
}
