package dev.deskhand.desktop.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.testkit.TestArguments;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointRulesTest {
    private static final Caller FREE = Caller.of("test", Path.of("/"), new Environment(Map.of()));
    private static final Caller CONFINED = FREE.sandboxOnly(true);

    @ParameterizedTest
    @CsvSource({
        "Host:8000, ws://host:8000/ws",
        "VNC://Host:80/, vnc://host:80",
        "http://host:80//, ws://host/ws",
        "HTTPS://host:443/Desk/ws/, wss://host/Desk/ws",
        "ws://[::1]:8000, ws://[::1]:8000/ws"
    })
    void anEndpointHasOneSpelling(String given, String normal) {
        assertThat(EndpointUrl.parse(given)).hasToString(normal);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ws://me:hunter2@host", "host?token=hunter2", "host:0", "host:99999", "two words", "ws://"})
    void anythingElseIsRefusedWithoutBeingRepeated(String given) {
        assertThatThrownBy(() -> EndpointUrl.parse(given))
                .hasMessageStartingWith("invalid_arguments")
                .hasMessageNotContaining("hunter2");
    }

    @Property(seed = "7", tries = 2000)
    void whatParsesIsStableAndTheRestIsACodedFailure(
            @ForAll @Chars({'w', 's', 'A', ':', '/', '.', '8', '0', '[', ']', '%', '*', '@'}) @StringLength(max = 12)
                    String text) {
        EndpointUrl url;
        try {
            url = EndpointUrl.parse(text);
        } catch (Failure failure) {
            assertThat(failure.code()).isEqualTo(Code.INVALID_ARGUMENTS);
            return;
        }
        assertThat(EndpointUrl.parse(url.toString())).isEqualTo(url);
    }

    @Test
    void aTokenIsFoundUnderAnySpellingAndGoesNowhereElse() {
        RemoteSettings remote = settings("{endpoint_tokens: {'https://Desk.example/': 'secret'}}")
                .remote();

        assertThat(remote.tokenFor(EndpointUrl.parse("wss://desk.example:443/ws")))
                .contains("secret");
        assertThat(remote.tokenFor(EndpointUrl.parse("ws://desk.example"))).isEmpty();
        assertThat(remote.toString()).doesNotContain("secret");
    }

    @Test
    void withNoListAnythingGoesExceptUnderSandbox() {
        ComputerSettings settings =
                settings("{endpoint_tokens: {'known:1': 't'}, default_endpoint: 'usual:1', sandbox_image: 'usual'}");

        assertThat(allowed(FREE, settings, null, "other:1")).isTrue();
        assertThat(allowed(FREE, settings, "other", null)).isTrue();
        assertThat(Stream.of("other:1", "http://known:1", "ws://usual:1/ws")
                        .map(url -> allowed(CONFINED, settings, null, url)))
                .containsExactly(false, true, true);
        assertThat(Stream.of("other", "desktop", "usual").map(image -> allowed(CONFINED, settings, image, null)))
                .containsExactly(false, true, true);
    }

    @Test
    void aListBindsEveryCallerAndItsStarsSpanNoSlash() {
        ComputerSettings settings = settings(
                "{allowed_endpoints: ['wss://*.example.com:8443'], allowed_images: ['registry.example/team/*']}");

        for (Caller caller : List.of(FREE, CONFINED)) {
            assertThat(Stream.of(
                                    "https://a.example.com:8443",
                                    "ws://a.example.com:8443",
                                    "wss://evil.test/a.example.com:8443")
                            .map(url -> allowed(caller, settings, null, url)))
                    .containsExactly(true, false, false);
            assertThat(Stream.of("registry.example/team/desk:1", "registry.example/team/x/y", "other")
                            .map(image -> allowed(caller, settings, image, null)))
                    .containsExactly(true, false, false);
        }
    }

    private static boolean allowed(Caller caller, ComputerSettings settings, String image, String endpoint) {
        try {
            return new StartOptions(image, endpoint, null, null, null, null, null).toRequest(caller, settings) != null;
        } catch (Failure failure) {
            assertThat(failure.code()).isEqualTo(Code.POLICY_DENIED);
            return false;
        }
    }

    private static ComputerSettings settings(String json) {
        return RecordSchema.of(ComputerSettings.class).read(TestArguments.of(json));
    }
}
