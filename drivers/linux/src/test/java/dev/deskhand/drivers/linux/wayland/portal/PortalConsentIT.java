package dev.deskhand.drivers.linux.wayland.portal;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static dev.deskhand.drivers.common.TestDesktop.patiently;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestDisplay;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Debian 12's portal cannot remember consent, so a scripted one on a real bus stands in. */
class PortalConsentIT {
    private final ScratchUser scratch = new ScratchUser();

    @AfterEach
    void stop() {
        scratch.close();
    }

    @Test
    void theUserIsAskedOnceUntilTheyStopTheSharing() throws IOException {
        TestDisplay login =
                TestDisplay.start(scratch, TestDisplay.Option.NO_ACCESSIBILITY, TestDisplay.Option.NO_WINDOW_MANAGER);
        assertThat(PortalConsent.find(login.environment(), soon())).isEmpty();
        ChildProcess script = login.start(
                "gjs",
                SourceTree.root()
                        .resolve("drivers/linux/src/test/resources/portal.js")
                        .toString());
        var portal = new BufferedReader(new InputStreamReader(script.output(), UTF_8));
        assertThat(portal.readLine()).as(script.lastErrors(5)).isEqualTo("ready");
        Path token =
                ScratchUser.write(PortalRestoreToken.of(login.environment()).file(), "\uFEFF{broken");

        for (String expected : List.of("asked", "restored", "restored")) {
            try (PortalConsent consent =
                    PortalConsent.find(login.environment(), soon()).orElseThrow()) {
                consent.require(soon());
                assertThat(portal.readLine()).isEqualTo(expected);
            }
        }

        try (PortalConsent consent =
                PortalConsent.find(login.environment(), soon()).orElseThrow()) {
            consent.require(soon()).portal().emit("NotifyKeyboardKeysym", "iu", soon(), 1, 1);
            patiently().until(() -> !Files.exists(token));
            fails(Code.UNSUPPORTED_SESSION, () -> consent.require(soon()));

            consent.request(soon());

            assertThat(List.of(portal.readLine(), portal.readLine())).containsExactly("restored", "asked");
            assertThat(consent.check(soon()).input()).isTrue();
        }
    }
}
