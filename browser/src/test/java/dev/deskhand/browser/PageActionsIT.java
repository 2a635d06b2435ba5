package dev.deskhand.browser;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.time.Cancellation;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolReply;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PageActionsIT extends SharedBrowserFixture {
    private static final String KEY_LOG = """
            <input id=f autofocus><script>log = [];
            onkeydown = e => { if (e.key.startsWith('Page')) e.preventDefault();
              log.push((e.ctrlKey ? 'C-' : '') + (e.shiftKey ? 'S-' : '') + e.key + '/' + e.code) }</script>""";

    private String pressed(String key) {
        user.ok("browse_press", "{key: %s, target: 'css=#f'}", key);
        return user.eval("log.splice(0).join(' ')");
    }

    @Test
    void eachSpellingOfAKeyIsTheSameKeyAndACapitalInANameAddsNoShift() {
        user.show(KEY_LOG);
        Map.of(
                        "Enter/Enter", List.of("Return", "return", "ENTER"),
                        "Escape/Escape", List.of("Esc", "Escape"),
                        "ArrowDown/ArrowDown", List.of("ArrowDown", "Down"),
                        "PageDown/PageDown", List.of("Page_Down", "pgdn"),
                        "Meta/MetaLeft", List.of("super", "win"),
                        "Alt/AltLeft", List.of("option", "alt"),
                        "C-Control/ControlLeft C-a/KeyA",
                                List.of("CTRL+A", "Control+a", "[\"CTRL\",\"A\"]", "Control+KeyA"))
                .forEach((seen, names) ->
                        names.forEach(name -> assertThat(pressed(name)).as(name).isEqualTo(seen)));
        assertThat(pressed("ctrl++")).endsWith("+/Equal").contains(" C-");
        assertThat(user.eval("f.value.length")).isEqualTo("0");
        assertThat(pressed("Right Shift")).isEqualTo("S-Shift/ShiftRight");
        assertThat(pressed("keypad 1")).isEqualTo("1/Numpad1");
        assertThat(user.call("browse_press", "{key: 'ctrl+banana'}")
                        .failedWith("invalid_arguments")
                        .text())
                .contains("page_down");
        assertThat(user.eval("log.length + f.value")).isEqualTo("01");
    }

    @Test
    void threeHundredChineseCharactersArriveInOrderAndAShortenedTextIsOwnedUp() {
        String text = IntStream.range(0x4E00, 0x4E00 + 300)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        user.show("<textarea id=t></textarea><input id=short maxlength=3>");
        user.ok("browse_type", "{target: 'css=#t', text: %s}", text);
        assertThat(user.eval("t.value")).isEqualTo(text);
        assertThat(user.ok("browse_type", "{target: 'css=#short', text: 'abcdef'}")
                        .text())
                .contains("shortened");
    }

    @Test
    void whatCannotBeDoneIsAnErrorAndChangesNothing() {
        user.show(
                "<input type=radio id=r checked><div>Plain</div><button>Twin</button><button>Twin</button><select id=s><option>A</select>");
        user.call("browse_click", "{target: 'css=#r', checked: false}").failedWith("invalid_arguments");
        user.call("browse_click", "{target: 'Plain', checked: true}").failedWith("invalid_target");
        user.call("browse_click", "{target: 'css=#nothing'}").failedWith("element_not_found");
        user.call("browse_click", "{target: 'xpath=//a'}").failedWith("invalid_target");
        user.call("browse_click", "{target: 'css=a['}").failedWith("invalid_target");
        user.call("browse_type", "{target: 'Plain', text: 'x'}").failedWith("invalid_target");
        assertThat(user.call("browse_select", "{target: 'css=#s', values: ['B']}")
                        .failedWith("element_not_found")
                        .text())
                .contains("\"A\"");
        assertThat(user.call("browse_click", "{target: 'Twin'}")
                        .failedWith("ambiguous_target")
                        .text())
                .contains("2 elements", "[ref=e");
        assertThat(user.eval("r.checked")).isEqualTo("true");
    }

    @Test
    void everyKindOfTargetFindsItsElement() {
        user.show("""
                <body onclick="window.hit = event.target.id"><input id=a placeholder="Search here"><img id=b alt=Logo width=20 height=20>
                <span id=c title=Hint>?</span><b id=d data-testid="x y">t</b><button id=e>Say "hi"</button><button id=f>Say "hi" again</button>""");
        Map.of(
                        "placeholder=search",
                        "a",
                        "alt=Logo",
                        "b",
                        "title=Hint",
                        "c",
                        "testid=x y",
                        "d",
                        "role=BUTTON[name=\"Say \\\"hi\\\"\"]",
                        "e",
                        "text=again",
                        "f")
                .forEach((target, id) -> {
                    user.click(target);
                    assertThat(user.eval("hit")).as(target).isEqualTo(id);
                });
    }

    @Test
    void aClickCarriesItsButtonCountPositionAndModifiers() {
        user.show("""
                <div id=pad style="width:200px;height:90px;border:5px solid">Pad</div><script>log = [];
                for (const type of ['click', 'dblclick', 'contextmenu']) pad.addEventListener(type, e => {
                  e.preventDefault(); log.push(`${type} ${e.offsetX},${e.offsetY} ${e.ctrlKey}`) })</script>""");
        user.ok("browse_click", "{target: 'Pad', position: {x: 10, y: 20}, modifiers: ['Control'], delay_ms: 20}");
        user.ok("browse_click", "{target: 'Pad', click_count: 2}");
        user.ok("browse_click", "{target: 'Pad', button: 'right', repeat: 2, interval_ms: 10}");
        assertThat(user.eval("log.join('|')").split("\\|"))
                .containsExactly(
                        "click 10,20 true",
                        "click 100,45 false",
                        "click 100,45 false",
                        "dblclick 100,45 false",
                        "contextmenu 100,45 false",
                        "contextmenu 100,45 false");
    }

    @Test
    void aCoverThatAppearsUnderThePointerGetsNoClick() {
        user.show("""
                <script>hits = []</script><button onmouseover="trap.hidden = false" onclick="hits.push('buy')">Buy</button>
                <div id=trap hidden style="position:fixed;inset:0" onclick="hits.push('trap')">Advert</div>""");
        assertThat(user.call("browse_click", "{target: 'Buy'}")
                        .failedWith("not_actionable")
                        .text())
                .contains("Advert");
        assertThat(user.eval("hits.length")).isEqualTo("0");
    }

    @Test
    void aCancelledHoldLeavesNoButtonOrKeyDown() {
        user.show(
                "<button onmousedown='fetch(`/down`)'>Hold</button><script>ups = []; onmouseup = onkeyup = e => ups.push(e.type)</script>");
        var cancellation = new Cancellation();
        var holding = user.submit(
                "browse_click",
                TestArguments.of("{target: 'Hold', delay_ms: 5000, modifiers: ['Shift']}"),
                cancellation);
        patiently().until(() -> site.requests().stream().anyMatch(line -> line.startsWith("/down")));
        cancellation.cancel();
        holding.join().failedWith("cancelled");
        patiently()
                .untilAsserted(() -> assertThat(user.eval("ups.sort().join()")).isEqualTo("keyup,mouseup"));
    }

    @Test
    void aDialogInAZeroTimerDuringLoadOrOnLeavingIsReportedByTheCallThatCausedIt() {
        user.show("<button onclick='setTimeout(() => window.a = confirm(`Later?`))'>Timer</button>");
        assertThat(user.click("Timer").text()).contains("\"Later?\"");
        user.ok("browse_dialog", "{action: 'accept'}");
        assertThat(user.eval("a")).isEqualTo("true");

        assertThat(user.show(
                                "<script>b = confirm('Loading?'); onbeforeunload = e => e.preventDefault()</script><p>Stay")
                        .text())
                .contains("\"Loading?\"");
        user.ok("browse_dialog", "{action: 'accept'}");
        assertThat(user.eval("b")).isEqualTo("true");

        user.click("Stay");
        assertThat(user.show("<title>Away</title>").text()).contains("beforeunload", "has not left");
        user.ok("browse_dialog", "{action: 'dismiss'}");
        assertThat(user.eval("b")).isEqualTo("true");
        user.show("<title>Away</title>");
        assertThat(user.ok("browse_dialog", "{action: 'accept'}").string("title"))
                .isEqualTo("Away");
    }

    @Test
    void theAnswerToADialogIsNotQueuedBehindAWaitOnAnotherPage() {
        user.ok("browse_open", "{page: 'idle'}");
        user.ok("browse_open", "{page: 'asking', url: %s}", site.page("<script>alert('Hi')</script>"));
        var cancellation = new Cancellation();
        var waiting = user.submit(
                "browse_wait", TestArguments.of("{page: 'idle', text: 'never', timeout_ms: 120000}"), cancellation);
        user.ok("browse_dialog", "{action: 'accept'}");
        assertThat(waiting).isNotDone();
        cancellation.cancel();
        waiting.join();
    }

    @Test
    void aPdfABlobAndAnAttachmentInANewTabAreSavedAndNamedInTheReply() {
        String pdf = site.serve(
                200,
                Map.of("Content-Type", "application/pdf", "Content-Disposition", "inline; filename=a.pdf"),
                "%PDF-1.4");
        String zip = site.serve(200, Map.of("Content-Disposition", "attachment; filename=b.txt"), "zipped");
        user.show("""
                <a href="%s">Paper</a> <a href="%s" target=_blank>Archive</a><script>document.cookie = 'k=v'</script>
                <button onclick="Object.assign(document.createElement('a'), {href: window.URL.createObjectURL(new Blob(['made'])), download: 'b.txt'}).click()">Blob</button>""".formatted(pdf, zip));
        Path folder = user.scratch.workspace().resolve(".deskhand/out/browse/downloads");
        assertThat(user.click("Paper").text()).contains(folder.resolve("a.pdf").toString());
        assertThat(user.click("Archive").text())
                .contains(folder.resolve("b.txt").toString());
        assertThat(user.click("Blob").text()).contains(folder.resolve("b-2.txt").toString());
        assertThat(user.ok("browse_open", "{url: %s}", pdf).text())
                .contains(folder.resolve("a-2.pdf").toString());
        assertThat(folder.resolve("b.txt")).hasContent("zipped");
        assertThat(folder.resolve("b-2.txt")).hasContent("made");
        assertThat(user.eval("document.cookie")).isEqualTo("k=v");
        assertThat(user.ok("browse_status", "{}").metadata().at("/tabs/0").asString())
                .isEqualTo("main");
        assertThat(user.snapshot()).contains("link \"Paper\"");
    }

    @Test
    void aPlainClickOnAFileInputOpensNoChooserAndSaysWhatToUse() {
        user.show("<input type=file aria-label=Photo>");
        assertThat(user.click("label=Photo").text()).contains("browse_upload");
    }

    @Test
    void aBoxThatOpensADialogIsNotSaidToBeChecked() {
        user.show("<input type=checkbox aria-label=Agree onclick='return confirm(`Sure?`)'>");
        ToolReply reply = user.ok("browse_click", "{target: 'label=Agree', checked: true}");
        assertThat(reply.text()).contains("before its state could be read back").doesNotContain("is now checked");
        assertThat(reply.metadata().path("verified").asBoolean(true)).isFalse();
        user.ok("browse_dialog", "{action: 'dismiss'}");
    }

    @Test
    void aPageThatCannotBeAskedForItsTitleIsNotGivenThatOfTheOneBefore() {
        String next = site.page("<script>alert('Stop')</script>");
        user.show("<title>Earlier</title><a href='" + next + "'>On</a>");
        user.click("On");
        patiently().until(() -> user.ok("browse_status", "{}").text().contains("Stop"));
        assertThat(user.ok("browse_tabs", "{action: 'list'}").text())
                .contains(next)
                .doesNotContain("Earlier");
        user.ok("browse_dialog", "{action: 'accept'}");
    }

    @Test
    void aLinkToANewTabIsNamedInTheReply() {
        String other = site.page("<title>Other</title>");
        user.show("<a target=_blank href='" + other + "'>New</a>");
        assertThat(user.click("New").text()).containsPattern("Page popup\\d+ opened at " + other);
    }

    @Test
    void pagesAreNamedSelectedLimitedAndClosed() {
        user.show("<title>First</title>");
        user.ok("browse_tabs", "{action: 'new', page: 'b', url: %s}", site.page("<title>Second</title>"));
        user.call("browse_tabs", "{action: 'new', page: 'b'}").failedWith("invalid_arguments");
        assertThat(user.eval("document.title")).isEqualTo("Second");
        user.ok("browse_tabs", "{action: 'select', page: 'main'}");
        assertThat(user.eval("document.title")).isEqualTo("First");
        user.call("browse_snapshot", "{page: 'c'}").failedWith("no_such_page");
        IntStream.range(2, 8).forEach(n -> user.ok("browse_open", "{page: %s}", "p" + n));
        user.call("browse_open", "{page: 'ninth'}").failedWith("page_limit");
        assertThat(user.ok("browse_tabs", "{action: 'close'}").number("count")).isEqualTo(7);
    }

    @Test
    void aServerThatNeverAnswersTimesOutAndThePageStaysUsable() {
        user.show("<title>Here</title>");
        user.call("browse_open", "{url: %s, timeout_ms: 500}", site.slowPage("never", new CompletableFuture<>()))
                .failedWith("timeout");
        assertThat(user.eval("document.title")).isEqualTo("Here");
        for (String url : List.of("example.com", "javascript:1", "about:settings", "chrome://version")) {
            user.call("browse_open", "{url: %s}", url).failedWith("invalid_arguments");
        }
    }
}
