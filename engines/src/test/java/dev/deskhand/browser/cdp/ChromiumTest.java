package dev.deskhand.browser.cdp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.browser.engine.BrowserLaunch;
import dev.deskhand.core.caller.Environment;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ChromiumTest {
    @Example
    void theBrowserKeepsItsSandboxUnlessItRunsAsRoot() {
        Path folder = Path.of("/data");
        var launch = new BrowserLaunch(
                BrowserLaunch.Kind.CHROMIUM,
                Path.of("/chrome"),
                true,
                null,
                folder,
                false,
                folder,
                null,
                new Environment(Map.of()));
        assertThat(Chromium.command(launch, false))
                .noneMatch(flag -> flag.contains("sandbox"))
                .contains("--disable-background-networking");
        assertThat(Chromium.command(launch, true)).contains("--no-sandbox");
    }

    @Property(seed = "5", tries = 30)
    void messagesOfAnySizeComeOutOfThePipeWhole(@ForAll List<@IntRange(max = 100_000) Integer> sizes)
            throws IOException {
        List<String> sent = sizes.stream().limit(6).map("é"::repeat).toList();
        var received = new ArrayList<String>();
        byte[] stream = sent.stream()
                .map(message -> message + "\0")
                .collect(Collectors.joining())
                .getBytes(UTF_8);
        CdpPipeTransport.split(new ByteArrayInputStream(stream), message -> received.add(new String(message, UTF_8)));
        assertThat(received).isEqualTo(sent);
    }
}
