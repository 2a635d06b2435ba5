package dev.deskhand.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolReply;
import dev.deskhand.ui.imaging.ImageCodec;
import java.awt.image.BufferedImage;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PageReadingIT extends SharedBrowserFixture {
    @Test
    void aHugePageIsCappedContinuedSearchedAndWaitedOnInFewLines() {
        user.show("""
                <body><script>for (let i = 0; i < 5000; i++) document.write(`<a href="/${i}">Link ${i}</a> `);
                for (let i = 0; i < 1000; i++) console.log('line ' + i)</script>""");
        ToolReply first = user.ok("browse_snapshot", "{}");
        assertThat(first.text()).hasSizeLessThan(20_400).containsPattern("\\[\\.\\.\\. truncated: \\d+ more nodes]$");
        assertThat(first.number("ref_count")).isEqualTo(5000);
        long next = first.number("next_offset");
        assertThat(first.text()).contains("offset=" + next, "\"Link " + (next - 1) + "\"");
        assertThat(user.ok("browse_snapshot", "{offset: %s}", next).text())
                .contains(Texts.UNTRUSTED + "\n- link \"Link " + next + "\"");
        assertThat(user.ok("browse_snapshot", "{search: 'link 4321'}").number("node_count"))
                .isOne();
        assertThat(user.ok("browse_wait", "{text: 'Link 4999', timeout_ms: 30000}")
                        .text())
                .hasLineCount(1);
        assertThat(user.ok("browse_console", "{}").text()).contains("the latest 100 of 1000", "line 999");
    }

    @Test
    void aSnapshotIsScopedBySelectorOrRef() {
        user.show(
                "<nav><a href=/a>Away</a></nav><div>Total: <b>12</b></div><main><ul><li>Milk <button>Drop</button></ul></main>");
        assertThat(user.ok("browse_snapshot", "{selector: 'main'}").text())
                .contains("- listitem \"Milk\"")
                .doesNotContain("Away", "Total");
        assertThat(user.ok("browse_snapshot", "{}").text()).contains("\n- text \"Total: 12\"");
        assertThat(user.ok("browse_snapshot", "{selector: %s}", user.ref("button \"Drop\""))
                        .number("node_count"))
                .isOne();
        assertThat(user.ok("browse_snapshot", "{search: 'milk'}").text())
                .contains("Drop")
                .doesNotContain("Away");
    }

    @Test
    void whateverAPersonCanClickGetsARef() {
        user.show("""
                <div id=app><div style="cursor:pointer"><span>Hand</span></div><div onclick="0">Inline</div><div id=heard>Heard</div>
                <label><input type=checkbox id=box style="display:none">Styled</label><div>Plain</div></div>
                <script>heard.addEventListener('click', () => window.hit = true); app.addEventListener('click', () => {})</script>""");
        assertThat(user.snapshot().replaceAll("e\\d+", "eN")).endsWith(Texts.UNTRUSTED + """

                - generic "Hand" [ref=eN]
                - generic "Inline" [ref=eN]
                - generic "Heard" [ref=eN]
                - checkbox "Styled" [ref=eN]
                - text "Plain"\
                """);
        user.click(user.ref("generic \"Heard\""));
        user.ok("browse_click", "{target: %s, checked: true}", user.ref("checkbox \"Styled\""));
        assertThat(user.eval("hit && box.checked")).isEqualTo("true");
    }

    @Test
    void contentIsReadInEachFormat() {
        user.show("""
                <h1>Title</h1><p>Some <b>bold</b> and <a href="/x">a link</a>.</p><p hidden>unseen</p>
                <ol><li>One<ul><li>Inner</ul><li>Two</ol><pre>a\n  b</pre>
                <table><tr><th>K<th>V<tr><td>a|b<td>1</table>""");
        String table = "| K | V |\n| --- | --- |\n| a\\|b | 1 |";
        String link = "[a link](" + site.origin() + "/x)";
        assertThat(user.ok("browse_read", "{}").text())
                .isEqualTo(Texts.UNTRUSTED + "\n# Title\n\nSome **bold** and " + link
                        + ".\n\n1. One\n   - Inner\n2. Two\n\n```\na\n  b\n```\n\n" + table);
        assertThat(user.ok("browse_read", "{format: 'text'}").text())
                .contains("Some bold and a link.", "a|b\t1")
                .doesNotContain("unseen");
        assertThat(user.ok("browse_read", "{format: 'links'}").text()).endsWith("\n- " + link);
        assertThat(user.ok("browse_read", "{format: 'table'}").text()).endsWith("]\n" + table);
        assertThat(user.ok("browse_read", "{format: 'html', selector: 'h1', max_chars: 4}")
                        .text())
                .contains("<h1>\n", "offset=4");
        assertThat(user.ok("browse_read", "{format: 'html', selector: 'h1', offset: 4}")
                        .text())
                .endsWith("\nTitle</h1>");
    }

    @Test
    void aPageTwentyThousandPixelsTallIsSavedWholeAndShownSmall() {
        user.show(
                "<body style='margin:0'><div style='height:19000px;background:#00f'></div><div style='height:1000px;background:#f00'></div>");
        ToolReply reply = user.ok("browse_screenshot", "{full_page: true, timeout_ms: 120000}");
        BufferedImage shown = reply.picture();
        assertThat(reply.number("height")).isEqualTo(20_000);
        assertThat(shown.getHeight()).isEqualTo(2000);
        assertThat(shown.getRGB(50, 1990)).isEqualTo(0xFFFF0000);
        assertThat(reply.images().getFirst().mime()).isEqualTo("image/png");
        assertThat(reply.images().getFirst().data())
                .startsWith(0x89, 'P', 'N', 'G')
                .hasSizeLessThan(3_500_000);
        user.eval("document.body.style.height = '200000px'");
        user.call("browse_screenshot", "{full_page: true}").failedWith("too_large");
    }

    @Test
    void observingAClickTellsOnlyWhatChangedOnceItsRequestHasEnded() {
        String data = site.serve(200, Map.of(), "Saved");
        user.show("<h1>Shop</h1><div id=state>Idle</div><button onclick='fetch(`" + data
                + "`).then(r => r.text()).then(t => state.textContent = t)'>Save</button>");
        assertThat(user.ok("browse_click", "{target: 'Save', observe: 'changes'}")
                        .text())
                .endsWith(Texts.UNTRUSTED + "\n~ text \"Saved\"");
        assertThat(user.ok("browse_hover", "{target: 'Shop', observe: 'changes'}")
                        .text())
                .endsWith("Nothing changed on the page.");
        assertThat(user.ok("browse_press", "{key: 'Tab', observe: 'screenshot'}")
                        .picture()
                        .getHeight())
                .isEqualTo(900);
        assertThat(user.ok("browse_open", "{url: %s, observe: 'changes'}", site.page("<h1>Other</h1>"))
                        .text())
                .contains("- heading \"Other\"");
    }

    @Test
    void waitsEndWhenThePageGetsThereOrTimeOut() {
        user.show(
                "<p id=busy>Loading</p><script>setTimeout(() => { busy.outerHTML = '<p id=done>Ready</p>'; location.hash = 'end' }, 300)</script>");
        user.ok("browse_wait", "{text: 'Loading', gone: true, timeout_ms: 30000}");
        assertThat(user.eval("done.textContent")).isEqualTo("Ready");
        user.ok("browse_wait", "{selector: '#done', state: 'networkidle', timeout_ms: 30000}");
        assertThat(user.ok("browse_wait", "{url: '#end'}").string("waited_for")).isEqualTo("url");
        user.call("browse_wait", "{text: 'Never', timeout_ms: 200}").failedWith("timeout");
        user.call("browse_wait", "{text: 'a', url: 'b'}").failedWith("invalid_arguments");
    }

    @Test
    void aWatcherSeesAHeadlessPageWhileItsCallerIsBusy() {
        user.show("<title>Green</title><body style='background:#0f0'>");
        var cancellation = new Cancellation();
        var waiting = user.submit("browse_wait", TestArguments.of("{text: 'never', timeout_ms: 120000}"), cancellation);
        PageView view = user.family.views().getFirst();
        int pixel = ImageCodec.decode(view.frame()
                        .apply(Deadline.after(Duration.ofSeconds(30)))
                        .bytes())
                .rgb(10, 10);
        assertThat(view.title()).isEqualTo("Green");
        assertThat(pixel & 0xF0F0F0).isEqualTo(0x00F000);
        cancellation.cancel();
        waiting.join().failedWith("cancelled");
    }

    @Test
    void aSearchOrAWaitSaysThatItCouldNotLookIntoAFrame() {
        user.show("""
        <p>Here</p>
        <script>
        let inner = document;
        for (let depth = 0; depth < 11; depth++) {
          inner = inner.body.appendChild(inner.createElement("iframe")).contentDocument;
        }
        inner.body.append("To" + "tal");
        </script>""");
        String remark = "1 frame could not be read";

        ToolReply click = user.call("browse_click", "{target: 'Total'}");
        click.failedWith("element_not_found");
        assertThat(click.text()).contains(remark);
        ToolReply wait = user.call("browse_wait", "{text: 'Total', timeout_ms: 3000}");
        wait.failedWith("timeout");
        assertThat(wait.text()).contains(remark);
        assertThat(user.ok("browse_wait", "{text: 'Total', gone: true}").text()).contains(remark);
        assertThat(user.ok("browse_wait", "{text: 'Here'}").text()).doesNotContain(remark);
    }
}
