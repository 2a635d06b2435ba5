package dev.deskhand.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.tool.Tool;
import dev.deskhand.testkit.ScratchUser;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class BrowserFamilyTest {
    @AutoClose
    private final BrowserTestUser user = new BrowserTestUser();

    private List<Tool<?>> listed() {
        return user.toolbox.connect(user.scratch.caller("lister")).catalogue().tools();
    }

    @Test
    void theToolsAreListedWithinTheSizeBudget() {
        user.scratch.configure("browseUse: true");
        List<Tool<?>> tools = listed();
        assertThat(tools)
                .extracting(tool -> tool.name().replace("browse_", ""))
                .containsExactlyInAnyOrder(
                        ("status open close tabs history wait snapshot read eval screenshot click drag type press select"
                                        + " hover scroll upload downloads dialog console network cookies fill route emulate")
                                .split(" "));
        assertThat(tools.stream()
                        .mapToInt(tool -> tool.description().length()
                                + tool.schema().schema().toString().length())
                        .average()
                        .orElseThrow())
                .isLessThan(750);
    }

    @Test
    void withNoBrowserTheToolsAreHiddenUnlessTheGateAsksForThem() {
        user.scratch.configure("browser: {executable: /no/such/chrome}");
        assertThat(listed()).isEmpty();
        user.scratch.configure("browseUse: true\nbrowser: {executable: /no/such/chrome}");
        assertThat(user.ok("browse_status", "{}").string("guidance")).contains("/no/such/chrome");
        user.call("browse_snapshot", "{}").failedWith("driver_unavailable");
    }

    @Test
    void aVetoAnywhereOrAMistypedGuardSwitchesTheFamilyOff() {
        user.scratch.configure("browseUse: true\nbrowser: {denied_origins: ['example.com/path']}");
        assertThat(listed()).isEmpty();
        user.scratch.configure("browseUse: true");
        ScratchUser.write(user.scratch.workspace().resolve(".rolebox/config.json"), "{\"browseUse\": false}");
        assertThat(listed()).isEmpty();
    }

    @Test
    void originRulesRefuseAnEngineThatCouldNotKeepThem() {
        user.scratch.configure("browser: {executable: /bin/sh, driver: playwright, denied_origins: [example.com]}");
        user.call("browse_open", "{}").failedWith("not_supported");
    }
}
