package dev.deskhand.browser;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Chromium over the DevTools protocol, which is the default. */
class CdpEngineIT extends BrowserEngineContract implements DeveloperToolsContract {
    @Test
    void repliesSayWhichDriverRan() {
        assertThat(user.show("<p>x").string("driver")).isEqualTo("cdp");
    }

    @Test
    void aPhoneInTheDarkGetsItsLayoutAndCanBeClickedAndPictured() {
        user.ok("browse_emulate", "{device: 'iphone', color_scheme: 'dark', reduced_motion: true}");
        user.show("""
            <meta name=viewport content="width=device-width"><style>@media (prefers-color-scheme: dark) { html { background: #00f } }</style>
            <div style="height:2000px"></div><button onclick="window.hit = 1">Buy</button>""");
        assertThat(
                        user.eval(
                                "[innerWidth, devicePixelRatio, navigator.maxTouchPoints > 0, /iPhone/.test(navigator.userAgent), matchMedia('(prefers-reduced-motion)').matches].join()"))
                .isEqualTo("393,3,true,true,true");
        user.click("Buy");
        assertThat(user.eval("hit")).isEqualTo("1");
        assertThat(user.ok("browse_screenshot", "{}").picture().getRGB(5, 5)).isEqualTo(0xFF0000FF);

        user.show(
                "<div style='height:3000px'></div><button style='margin-left:800px' onclick='window.hit = 2'>Buy</button>");
        user.click("Buy");
        assertThat(user.eval("hit")).isEqualTo("2");
        assertThat(user.ok("browse_emulate", "{}").text()).contains("no viewport meta tag");
        assertThat(user.ok("browse_emulate", "{reset: true}").text()).contains("1440x900 at 1x, light");
    }
}
