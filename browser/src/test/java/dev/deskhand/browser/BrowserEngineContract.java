package dev.deskhand.browser;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.core.time.Cancellation;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolReply;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What must hold whichever engine drives the browser. */
abstract class BrowserEngineContract extends SharedBrowserFixture implements RequestLogContract, RouteContract {
    @Override
    public BrowserTestUser user() {
        return user;
    }

    @Test
    void aSnapshotShowsRolesNamesAndStatesInTheAgreedForm() {
        user.show("""
                <title>Form</title><h2>Sign up</h2>
                <label><input type=checkbox checked> Agree</label>
                <label for=n>Name</label><input id=n value=Ada placeholder="Your name">
                <input type=password aria-label=Password value=hunter2hunter2>
                <a href=/help>Help</a><button disabled><img alt=Send></button>
                <select aria-label=Size><option>S<option selected>M</select>
                <p style="display:none">unseen</p><div aria-hidden=true><button>Unseen</button></div>""");
        assertThat(user.snapshot().replaceAll("e\\d+", "eN")).endsWith("""
                - heading "Sign up" [level=2]
                - checkbox "Agree" [ref=eN] [checked]
                - textbox "Name" [ref=eN] [value="Ada"] [placeholder="Your name"]
                - textbox "Password" [ref=eN]
                - link "Help" [ref=eN] [href="/help"]
                - button "Send" [ref=eN] [disabled]
                - combobox "Size" [ref=eN] [value="M"]
                  - option "S"
                  - option "M" [selected]""");
    }

    @Test
    void aRefKeepsItsElementAcrossSnapshotsAndIsNotWrittenIntoThePage() {
        user.show("<body><button onclick='window.hit=this.textContent'>Old</button>");
        String page =
                "document.documentElement.outerHTML + Object.keys(window) + Object.keys(document.querySelector('button'))";
        String before = user.eval(page);
        String old = user.ref("button \"Old\"");
        assertThat(user.eval(page)).isEqualTo(before);
        user.eval("document.body.insertAdjacentHTML('afterbegin', '<button onclick=\"hit=1\">New</button>')");
        assertThat(user.ref("button \"Old\"")).isEqualTo(old);
        assertThat(user.click(old).string("ref")).isEqualTo(old);
        assertThat(user.eval("hit")).isEqualTo("Old");
        user.eval("document.body.lastElementChild.remove()");
        user.call("browse_click", "{target: %s}", old).failedWith("stale_ref");
    }

    @Test
    void aClickThatNavigatesSaysWhereAndVoidsTheOldRefs() {
        String next = site.page("<title>Next</title><a href=#x>Go</a>");
        user.show("<a href='" + next + "'>Go</a>");
        String link = user.ref("link \"Go\"");
        ToolReply clicked = user.click(link);
        assertThat(clicked.text()).contains("Now at " + next);
        assertThat(clicked.string("title")).isEqualTo("Next");
        user.snapshot();
        user.call("browse_click", "{target: %s}", link).failedWith("stale_ref");
    }

    @Test
    void aNewPageFoldsOnlyTheLandmarksThatWereShownAndHaveNotChanged() {
        String menu = "<nav><button>Plants</button><button onclick=\"hit='tools'\">Tools</button></nav>";
        String footer = "<footer><a href=#a>Terms</a><a href=#b>Basket: %d</a></footer>";
        String third = site.page(menu + "<h1>Third</h1>" + footer.formatted(1));
        String second = site.page(menu + "<a href='" + third + "'>On</a>" + footer.formatted(0));
        user.show(menu + "<a href='" + second + "'>On</a>" + footer.formatted(0));
        String onward = "{target: 'On', observe: 'changes'}";
        user.ok("browse_snapshot", "{search: 'On'}");

        assertThat(user.ok("browse_click", onward).text()).contains("Plants").doesNotContain("as before");
        String said = user.ok("browse_click", onward).text();

        assertThat(said).contains("Third", "Basket: 1", "Terms").doesNotContain("Plants");
        String tools = said.replaceFirst("(?s).*- navigation \\[as before, refs now e\\d+ to (e\\d+)].*", "$1");
        user.click(tools);
        assertThat(user.eval("hit")).isEqualTo("tools");
        assertThat(user.snapshot()).contains("Plants");
    }

    @Test
    void aTargetBelowTheFoldIsScrolledToAndOneUnderABannerIsRefusedByName() {
        user.show("""
                <script>hits = []</script><div style="height:5000px"></div><button onclick="hits.push('low')">Low</button>
                <div id=consent hidden style="position:fixed;inset:0" onclick="hits.push('banner')"><p>We use cookies</div>""");
        user.click("Low");
        user.eval("consent.hidden = false");
        ToolReply refused = user.call("browse_click", "{target: 'Low'}").failedWith("not_actionable");
        assertThat(refused.text()).contains("covered by <div#consent> \"We use cookies\"");
        assertThat(user.eval("hits.join()")).isEqualTo("low");
    }

    @Test
    void crossSiteFramesAndShadowRootsAreInTheSnapshotAndUsableByRef() {
        String deepest = site.page("<input aria-label=Deep oninput='top.postMessage(this.value, `*`)'>");
        String inner = BrowserTestSite.crossSite(site.page(
                "<div style='height:400px'></div><button onclick='top.postMessage(`paid`, `*`)'>Pay</button><iframe src='"
                        + deepest + "'></iframe>"));
        user.show("""
                <script>got = []; onmessage = event => got.push(event.data)</script><div id=host></div>
                <script>host.attachShadow({mode: 'open'}).innerHTML = '<input aria-label=Inner>'</script>
                <iframe style="margin:1500px 0 0 300px;border:9px solid;padding:7px;width:500px" src="%s"></iframe>""".formatted(inner));
        user.ok("browse_click", "{target: %s, timeout_ms: 60000}", user.ref("button \"Pay\""));
        user.ok("browse_type", "{target: %s, text: 'deep'}", user.ref("textbox \"Deep\""));
        user.ok("browse_type", "{target: %s, text: 'shadow'}", user.ref("textbox \"Inner\""));
        patiently().untilAsserted(() -> assertThat(user.eval("got.join()")).isEqualTo("paid,deep"));
        assertThat(user.eval("host.shadowRoot.firstChild.value")).isEqualTo("shadow");
        assertThat(user.ok("browse_read", "{}").text()).contains("Pay");
    }

    @Test
    void aReactFormTakesEveryKindOfInputIntoItsOwnState() throws IOException {
        Path modules = SourceTree.root().resolve("node_modules");
        var scripts = new StringBuilder();
        for (String file : List.of("react/umd/react.production.min.js", "react-dom/umd/react-dom.production.min.js")) {
            String url =
                    site.serve(200, Map.of("Content-Type", "text/javascript"), Files.readString(modules.resolve(file)));
            scripts.append("<script src='").append(url).append("'></script>");
        }
        user.show(scripts + """
                <div id=root></div><script>
                const h = React.createElement;
                function Form() {
                  const [s, set] = React.useState({name: 'old', size: '', bio: '', day: '', pin: '', ok: false});
                  const field = key => ({'aria-label': key, value: s[key], onChange: e => set({...s, [key]: e.target.value})});
                  return h('form', {onSubmit: e => { e.preventDefault(); window.sent = JSON.stringify(s); }},
                    h('input', field('name')), h('input', {...field('day'), type: 'date'}), h('input', {...field('pin'), type: 'password'}),
                    h('input', {'aria-label': 'frozen', value: 'fixed', onChange: () => {}}),
                    h('select', field('size'), h('option', {value: ''}), h('option', {value: 'l'}, 'Large')),
                    h('div', {contentEditable: true, 'aria-label': 'bio', onInput: e => set({...s, bio: e.target.textContent})}),
                    h('input', {type: 'checkbox', 'aria-label': 'ok', checked: s.ok, onChange: e => set({...s, ok: e.target.checked})}),
                    h('button', {disabled: !Object.values(s).every(Boolean)}, 'Send'));
                }
                ReactDOM.createRoot(root).render(h(Form));
                </script>""");
        user.call("browse_click", "{target: 'Send'}").failedWith("not_actionable");
        ToolReply typed = user.ok("browse_type", "{target: 'label=name', text: 'Zoë 你好'}");
        assertThat(typed.text() + typed.metadata()).doesNotContain("Zoë").contains("\"verified\":true");
        user.ok("browse_type", "{target: 'label=name', text: ' 😀', clear: false}");
        user.ok("browse_type", "{target: 'label=day', text: '2030-01-02'}");
        user.call("browse_type", "{target: 'label=day', text: 'tomorrow'}").failedWith("invalid_arguments");
        user.call("browse_type", "{target: 'label=frozen', text: 'thaw'}").failedWith("not_actionable");
        user.ok("browse_type", "{target: 'label=pin', text: '4711'}");
        assertThat(user.ok("browse_select", "{target: 'label=size', values: ['Large']}")
                        .metadata()
                        .path("values"))
                .hasToString("[\"l\"]");
        user.ok("browse_type", "{target: 'label=bio', text: 'Hello'}");
        user.ok("browse_click", "{target: 'label=ok', checked: true}");
        assertThat(user.ok("browse_read", "{format: 'html', selector: 'form'}").text())
                .contains("type=\"password\"")
                .doesNotContain("4711");
        user.click("role=button[name=\"send\"]");
        assertThat(user.eval("sent"))
                .isEqualTo(
                        "{\"name\":\"Zoë 你好 😀\",\"size\":\"l\",\"bio\":\"Hello\",\"day\":\"2030-01-02\",\"pin\":\"4711\",\"ok\":true}");
    }

    @Test
    void aConfirmOnAClickIsReportedBlocksOtherActionsAndCanBeAnswered() {
        user.show(
                "<button onclick='window.answer = confirm(`Sure?`)'>Ask</button><button onclick='window.answer = prompt(`Who?`, `me`)'>Name</button>");
        user.call("browse_dialog", "{action: 'accept'}").failedWith("dialog_missing");
        assertThat(user.click("Ask").text()).contains("confirm dialog \"Sure?\"");
        user.call("browse_snapshot", "{}").failedWith("dialog_open");
        assertThat(user.ok("browse_status", "{}")
                        .metadata()
                        .at("/dialog/message")
                        .asString())
                .isEqualTo("Sure?");
        user.ok("browse_dialog", "{action: 'dismiss'}");
        assertThat(user.eval("answer")).isEqualTo("false");
        user.click("Name");
        assertThat(user.ok("browse_dialog", "{action: 'accept', prompt_text: 'Grace'}")
                        .text())
                .doesNotContain("Grace");
        assertThat(user.eval("answer")).isEqualTo("Grace");
    }

    @Test
    void scriptsGiveTheirValuesAndAnErrorLeavesThePageOpen() {
        user.show("<script>kept = 7</script>");
        assertThat(user.ok("browse_eval", "{expression: '{a: [1]}'}").text()).endsWith("{\n  \"a\": [\n    1\n  ]\n}");
        assertThat(user.ok("browse_eval", "{expression: '[]'}").string("result_type"))
                .isEqualTo("array");
        assertThat(user.eval("undefined")).isEqualTo("undefined");
        assertThat(user.eval("async () => 'called'")).isEqualTo("called");
        assertThat(user.ok("browse_eval", "{expression: 'let o = {}; o.o = o; o'}")
                        .text())
                .contains("[Circular]");
        for (String wrong : List.of(
                "null.x",
                "1 +",
                "Promise.reject(new RangeError('no'))",
                "throw new Error('Execution context was destroyed')")) {
            user.call("browse_eval", "{expression: %s}", wrong).failedWith("script_error");
        }
        user.call("browse_eval", "{expression: 'throw 42'}").failedWith("protocol_error");
        assertThat(user.eval("kept")).isEqualTo("7");
    }

    @Test
    void aNavigationUnderAScriptIsToldApart() {
        user.show("<p>here");
        user.call(
                        "browse_eval",
                        "{expression: %s}",
                        "new Promise(keep => { window.keep = keep; location.href = '" + site.page("there") + "'; })")
                .failedWith("execution_context_destroyed");
        user.ok("browse_wait", "{text: 'there', timeout_ms: 30000}");
    }

    @Test
    void anEndlessScriptIsEndedByItsTimeoutOrByCancellationAlongWithItsPage() {
        user.show("<p>one");
        user.call("browse_eval", "{expression: 'while (true) {}', timeout_ms: 1000}")
                .failedWith("timeout");
        assertThat(user.ok("browse_status", "{}").number("page_count")).isZero();
        user.show("<p>two");
        var cancellation = new Cancellation();
        String spin = "const x = new XMLHttpRequest(); x.open('GET', '/spinning', false); x.send(); while (true) {}";
        var running =
                user.submit("browse_eval", TestArguments.of("{expression: %s, timeout_ms: 60000}", spin), cancellation);
        await().atMost(Duration.ofSeconds(30))
                .until(() -> site.requests().stream().anyMatch(line -> line.startsWith("/spinning")));
        cancellation.cancel();
        running.join().failedWith("cancelled");
        assertThat(user.ok("browse_status", "{}").number("page_count")).isZero();
        user.show("<p>three");
        assertThat(user.eval("document.body.textContent")).isEqualTo("three");
    }

    @Test
    void hoverDragAndWheelReachThePage() {
        user.show("""
                <script>log = []</script><p onmouseenter="log.push('over ' + event.shiftKey)">Tip</p>
                <div draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Card</div>
                <div style="height:99px" ondragover="event.preventDefault()" ondrop="log.push(event.dataTransfer.getData('text'))">Bin</div>
                <div id=pane style="height:200px;overflow:auto"><div style="height:900px">Pane</div></div>
                <div style="height:4000px"></div><p>End</p>""");
        user.ok("browse_hover", "{target: 'Tip', modifiers: ['Shift']}");
        user.ok("browse_drag", "{from: 'Card', to: 'Bin'}");
        patiently().untilAsserted(() -> assertThat(user.eval("log.join()")).isEqualTo("over true,card"));
        user.ok("browse_scroll", "{at: 'css=#pane', delta_y: 120}");
        patiently()
                .untilAsserted(() ->
                        assertThat(user.eval("pane.scrollTop + ' ' + scrollY")).isEqualTo("120 0"));
        user.ok("browse_scroll", "{target: 'End'}");
        assertThat(user.eval("scrollY > 3000")).isEqualTo("true");
        assertThat(user.ok("browse_scroll", "{to: 'top'}").number("scroll_y")).isZero();
        user.call("browse_scroll", "{to: 'top', delta_y: 5}").failedWith("invalid_arguments");
    }

    @Test
    void keysEditAndSubmit() {
        user.show("<form onsubmit='window.sent = q.value; return false'><input id=q value=old></form>");
        user.ok("browse_press", "{key: 'Control+a', target: 'css=#q'}");
        user.ok("browse_press", "{key: 'x'}");
        user.ok("browse_type", "{target: 'css=#q', text: 'yz', clear: false, submit: true}");
        assertThat(user.eval("sent")).isEqualTo("xyz");
        user.ok("browse_type", "{target: 'css=#q', text: ''}");
        assertThat(user.eval("q.value.length")).isEqualTo("0");
    }

    @Test
    void anUploadReachesAnInputHiddenBehindAStyledButton() {
        ScratchUser.write(user.scratch.workspace().resolve("cv é.txt"), "my life");
        user.show(
                "<input id=f type=file hidden><button onclick='f.click()'>Attach</button><input id=g type=file multiple>");
        assertThat(user.ok("browse_upload", "{target: 'Attach', paths: ['cv é.txt']}")
                        .number("count"))
                .isOne();
        user.ok("browse_upload", "{target: 'css=#g', paths: ['cv é.txt']}");
        assertThat(user.eval("f.files[0].text()")).isEqualTo("my life");
        assertThat(user.eval("g.files[0].name")).isEqualTo("cv é.txt");
        user.call("browse_upload", "{target: 'Attach', paths: ['absent.txt']}").failedWith("file_not_found");
        user.call("browse_upload", "{target: 'Attach', paths: ['cv é.txt', 'cv é.txt']}")
                .failedWith("invalid_arguments");
    }

    @Test
    void anAttachmentIsSavedInTheWorkspace() {
        String file = site.serve(200, Map.of("Content-Disposition", "attachment; filename=report.csv"), "a,b");
        user.show("<a href='" + file + "'>Report</a>");
        user.click("Report");
        patiently().until(() -> user.ok("browse_downloads", "{}").number("count") == 1);
        assertThat(Path.of(user.ok("browse_downloads", "{clear: true}")
                        .metadata()
                        .at("/downloads/0/path")
                        .asString()))
                .startsWith(user.scratch.workspace())
                .hasFileName("report.csv")
                .hasContent("a,b");
        assertThat(user.ok("browse_downloads", "{}").number("count")).isZero();
    }

    @Test
    void aPopupBecomesAPageAndMayCloseItself() {
        String login = site.page("<button onclick='opener.token = 5; window.close()'>Allow</button>");
        user.show("<button onclick='window.open(`" + login + "`)'>Log in</button>");
        user.click("Log in");
        patiently().until(() -> user.ok("browse_tabs", "{action: 'list'}").number("count") == 2);
        String popup = user.ok("browse_status", "{}").metadata().at("/tabs/1").asString();
        user.ok("browse_click", "{target: 'Allow', page: %s, timeout_ms: 60000}", popup);
        patiently().until(() -> user.ok("browse_status", "{}").number("page_count") == 1);
        assertThat(user.eval("token")).isEqualTo("5");
    }

    @Test
    void historyMovesBetweenPages() {
        user.show("<title>One</title>");
        user.show("<title>Two</title>");
        assertThat(user.ok("browse_history", "{action: 'back'}").string("title"))
                .isEqualTo("One");
        assertThat(user.ok("browse_history", "{action: 'forward'}").string("title"))
                .isEqualTo("Two");
        user.call("browse_history", "{action: 'forward'}").failedWith("navigation_failed");
        user.eval("window.mark = 1");
        assertThat(user.ok("browse_history", "{action: 'reload'}").number("status"))
                .isEqualTo(200);
        assertThat(user.eval("window.mark")).isEqualTo("undefined");
    }

    @Test
    void theConsoleAndTheNetworkAreReadOnceEach() {
        user.show("<script>console.warn('careful', 3); missing()</script>");
        user.eval("fetch('/absent', {method: 'POST'}).then(answer => answer.status)");
        assertThat(user.ok("browse_console", "{level: 'PageError', clear: false}")
                        .text())
                .contains("missing is not defined")
                .doesNotContain("careful");
        assertThat(user.ok("browse_console", "{}").text()).contains("#1 warning: careful 3 (" + site.origin());
        assertThat(user.ok("browse_console", "{level: 'warning'}").number("count"))
                .isZero();
        patiently()
                .untilAsserted(
                        () -> assertThat(user.ok("browse_network", "{failed_only: true, method: 'post', clear: false}")
                                        .text())
                                .contains("POST 404 " + site.origin() + "/absent [fetch]"));
        assertThat(user.ok("browse_network", "{filter: 'DOCUMENT'}").number("count"))
                .isOne();
        assertThat(user.ok("browse_network", "{filter: 'document'}").number("count"))
                .isZero();
    }

    @Test
    void cookiesAreSetSentListedAndCleared() {
        user.ok("browse_cookies", "{action: 'set', name: 'id', value: '7', url: %s, http_only: true}", site.origin());
        user.show("<p>in");
        assertThat(site.requests()).anyMatch(line -> line.endsWith(" id=7"));
        assertThat(user.ok("browse_cookies", "{action: 'get', name: 'id'}")
                        .metadata()
                        .at("/cookies/0/httpOnly")
                        .asBoolean())
                .isTrue();
        user.call("browse_cookies", "{action: 'set', name: 'a;b', value: '7', url: %s}", site.origin())
                .failedWith("invalid_arguments");
        user.ok("browse_cookies", "{action: 'clear'}");
        assertThat(user.ok("browse_cookies", "{action: 'get'}").number("count")).isZero();
    }

    @Test
    void aScreenshotShowsTheViewportOrOneElement() {
        user.show(
                "<body style='margin:0;background:#00f'><div style='height:2000px'></div><div id=box style='width:120px;height:80px;background:#f00'></div>");
        ToolReply view = user.ok("browse_screenshot", "{}");
        assertThat(view.text()).startsWith("[image: image/png, ");
        assertThat(view.picture().getWidth()).isEqualTo(1440);
        assertThat(view.picture().getRGB(5, 5)).isEqualTo(0xFF0000FF);
        BufferedImage box = user.ok("browse_screenshot", "{selector: '#box'}").picture();
        assertThat(List.of(box.getWidth(), box.getHeight(), box.getRGB(0, 0), box.getRGB(119, 79)))
                .containsExactly(120, 80, 0xFFFF0000, 0xFFFF0000);
        ToolReply jpeg = user.ok("browse_screenshot", "{path: 'shots/a.jpg', format: 'jpeg', quality: 50}");
        assertThat(jpeg.number("height")).isEqualTo(900);
        assertThat(user.scratch.workspace().resolve("shots/a.jpg"))
                .hasBinaryContent(jpeg.images().getFirst().data());
        user.call("browse_screenshot", "{path: '../a.png'}").failedWith("invalid_arguments");
    }

    @Test
    void aServerThatIsDownIsAFailedNavigation() {
        String url;
        try (var gone = new BrowserTestSite()) {
            url = gone.page("never");
        }
        user.call("browse_open", "{url: %s}", url).failedWith("navigation_failed");
    }
}
