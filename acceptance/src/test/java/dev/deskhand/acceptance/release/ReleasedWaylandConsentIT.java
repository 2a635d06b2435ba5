package dev.deskhand.acceptance.release;

import static dev.deskhand.drivers.common.TestDesktop.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.drivers.linux.wayland.portal.PortalConsent;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestDisplay;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The consent file was written by release 0.1.0, around a made-up token. */
class ReleasedWaylandConsentIT {
    private static final String TOKEN = "00000000-1111-4222-8333-444444444444";

    @Test
    void aUserWhoAgreedUnderTheReleaseIsNotAskedAgain() throws IOException {
        Path released =
                SourceTree.root().resolve("acceptance/src/test/resources/release-0.1.0/wayland/wayland-consent.json");
        Path standIn = SourceTree.root().resolve("drivers/linux/src/test/resources/portal.js");
        try (var user = new ScratchUser()) {
            TestDisplay login =
                    TestDisplay.start(user, TestDisplay.Option.NO_ACCESSIBILITY, TestDisplay.Option.NO_WINDOW_MANAGER);
            ScratchUser.write(
                    new UserFolders(login.environment()).data().resolve("wayland-consent.json"),
                    Files.readString(released));
            ChildProcess script = login.start("gjs", standIn.toString(), TOKEN);
            var portal = new BufferedReader(new InputStreamReader(script.output(), UTF_8));
            assertThat(portal.readLine()).as(script.lastErrors(5)).isEqualTo("ready");

            try (PortalConsent consent =
                    PortalConsent.find(login.environment(), soon()).orElseThrow()) {
                consent.request(soon());

                assertThat(portal.readLine()).isEqualTo("restored");
                assertThat(consent.check(soon()).input()).isTrue();
            }
        }
    }
}
