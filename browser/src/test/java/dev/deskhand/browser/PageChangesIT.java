package dev.deskhand.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What {@code observe: changes} says. */
class PageChangesIT extends SharedBrowserFixture {
    private static final String NOTHING = "Nothing changed on the page.";
    private static final String WORKING = "[not observed: the page is still working: ";

    private String click(String target) {
        return user.ok("browse_click", "{target: %s, observe: 'changes'}", target)
                .text();
    }

    private String press(String key) {
        return user.ok("browse_press", "{key: %s, observe: 'changes'}", key).text();
    }

    /** On a slow machine the wait may end first. Then the reply must say that it did. */
    private static void assertSeenOrAnnounced(String reply, String line) {
        assertThat(reply).containsAnyOf(line, WORKING).doesNotContain(NOTHING);
    }

    @Test
    void aSortGivesTheNewOrderAndAMoveItsDestination() {
        user.show("""
                <ol id=queue aria-label=Queue><li>Ann<li>Bo<li>Cy</ol><ol id=served aria-label=Served><li>Di</ol>
                <table><tbody id=stock><tr><td>Nut<td>9<tr><td>Bolt<td>2</table>
                <button onclick="queue.append(...Array.from(queue.children).reverse())">Turn</button>
                <button onclick="served.append(queue.children[0])">Serve</button>
                <button onclick="stock.innerHTML = stock.rows[1].outerHTML + stock.rows[0].outerHTML">Fewest</button>""");

        assertThat(click("Turn"))
                .endsWith("> new order in list \"Queue\": listitem \"Cy\", listitem \"Bo\", listitem \"Ann\"");
        assertThat(click("Serve"))
                .endsWith("> listitem \"Cy\" moved from list \"Queue\", now in list \"Served\", after listitem \"Di\"");
        assertThat(click("Fewest")).endsWith("> new order in table: row \"Bolt\" | \"2\", row \"Nut\" | \"9\"");
    }

    @Test
    void anOrderThatOnlyStylesMakeIsAnOrderToo() {
        user.show("""
                <ul style="display:flex"><li id=first>Red<li>Green</ul><button onclick="first.style.order = 1">Swap</button>""");

        assertThat(click("Swap")).contains("listitem \"Green\", listitem \"Red\"");
    }

    @Test
    void aNewTextAmongOthersIsTheOnlyChange() {
        user.show("<button onclick=\"this.after('First')\">Add</button><hr>Last");

        assertThat(click("Add")).endsWith("]\n+ text \"First\"");
    }

    @Test
    void aFailedRequestAndAnErrorTakeALineEach() {
        String refusal = site.serve(422, Map.of(), "{}");
        user.show("<button onclick='fetch(`" + refusal
                + "`, {method: `POST`}).then(r => r.json()).then(answer => answer.lines.length)'>Buy</button>");

        String reply = click("Buy");

        assertThat(reply.lines().filter(line -> line.startsWith("! ")))
                .satisfiesExactly(
                        request -> assertThat(request).contains("POST", "422", refusal),
                        error -> assertThat(error).contains("TypeError", "length"));
        assertThat(reply).doesNotContain("Nothing changed");
    }

    @Test
    void aSaveThatShowsNoSignIsToldByItsRequestAndANewTitleIsAChange() {
        String store = site.serve(200, Map.of(), "{}");
        user.show("<button onclick='fetch(`" + store
                + "`, {method: `PUT`})'>Keep</button><button onclick='document.title = `Draft`'>Name</button>");

        assertThat(click("Keep")).contains("* sent PUT", store);
        assertThat(click("Name")).endsWith("* the title is now \"Draft\"");
    }

    @Test
    void whatShortTimersBringIsSeenThroughADebounceARequestAndAnotherTimer() {
        String names = site.serve(200, Map.of(), "Lisbon");
        user.show("""
                <input aria-label=City oninput="clearTimeout(window.pause); pause = setTimeout(look, 200)"><p id=found></p>
                <script>async function look() {
                  const name = await (await fetch("%s")).text();
                  setTimeout(() => found.textContent = name, 100);
                }</script>""".formatted(names));

        assertSeenOrAnnounced(
                user.ok("browse_type", "{target: 'City', text: 'Li', observe: 'changes'}")
                        .text(),
                "+ paragraph \"Lisbon\"");
    }

    @Test
    void aTimerInAFrameIsWaitedForAndThePageGetsItsOwnTimersBack() {
        String inner = site.page("<button onclick=\"setTimeout(() => this.after('Sent'), 300)\">Send</button>");
        user.show("<script>const own = setTimeout</script><iframe src=" + BrowserTestSite.crossSite(inner)
                + "></iframe>");

        assertSeenOrAnnounced(click("Send"), "+ text \"Sent\"");
        assertThat(user.eval("own === setTimeout")).isEqualTo("true");
    }

    @Test
    void aTimerSetThroughTheLibrarysOwnCopyOfTheFunctionIsWaitedFor() {
        user.show(
                "<script>const later = setTimeout</script><button onclick=\"later(() => this.after('Found'), 300)\">Seek</button>");

        assertSeenOrAnnounced(click("Seek"), "+ text \"Found\"");
    }

    @Test
    void aTimerThatANewPageSetsWhileItLoadsIsWaitedFor() {
        String next =
                site.page("<h1>Stock</h1><script>setTimeout(() => document.body.append('12 left'), 600)</script>");
        user.show("<a href=" + next + ">Go</a>");

        assertSeenOrAnnounced(click("Go"), "- text \"12 left\"");
    }

    @Test
    void textThatFadesInOrUnfoldsIsAChange() {
        user.show("""
                <style>#tip{opacity:0} #help:hover + #tip{opacity:1} #more{max-height:0;overflow:hidden}</style>
                <button id=help onclick="more.style.maxHeight = '9em'">Help</button><div id=tip>Shows more</div>
                <div id=more><a href=#>Manual</a></div>""");
        assertThat(user.snapshot())
                .contains("- text \"Shows more\" [hidden]")
                .containsPattern("\"Manual\" \\S+ \\[hidden]");

        assertThat(user.ok("browse_hover", "{target: 'Help', observe: 'changes'}")
                        .text())
                .endsWith("~ text \"Shows more\"");
        assertThat(click("Help")).contains("~ link \"Manual\"").doesNotContain("[hidden]");
    }

    @Test
    void aMessageThatComesAndGoesIsTold() {
        user.show("""
                <p id=note></p><input aria-label=Code oninput="note.textContent = 'Too short'">
                <input aria-label=Owner oninput="note.textContent = ''">""");

        assertThat(user.ok("browse_fill", "{fields: {Code: '1', Owner: 'Ann'}, observe: 'changes'}")
                        .text())
                .contains("* shown meanwhile, and gone again: paragraph \"Too short\"");
    }

    @Test
    void aPageThatIsStillWorkingSaysSo() {
        String never = site.slowPage("", new CompletableFuture<>());
        user.show("""
                <button onclick="fetch('%s')">Ask</button><button onclick="setTimeout(() => {}, 5000)">Later</button>
                <button onclick="report.ariaBusy = 'true'">Build</button><div id=report>Report</div>""".formatted(never));

        assertThat(click("Ask")).contains(WORKING + "a request is under way").doesNotContain("Nothing changed");
        assertThat(click("Later")).contains(WORKING + "a timer is due");
        assertThat(click("Build")).contains(WORKING + "<div#report> shows that it is busy");
    }

    @Test
    void aPagesOwnEndlessTimersAreNotTakenForTheActionsWork() {
        user.show("""
                <button>Idle</button><progress></progress>
                <script>setInterval(() => {}, 20); (function beat() { setTimeout(beat, 30) })()</script>""");

        assertThat(click("Idle")).endsWith(NOTHING);
    }

    @Test
    void drawingOnACanvasOrInAnSvgIsAChangeOfThePicture() {
        // No script can read a canvas that holds another site's picture.
        String foreign = site.serve(
                200,
                Map.of("Content-Type", "image/svg+xml"),
                "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>");
        user.show("""
                <canvas id=pad></canvas><canvas id=scene></canvas><svg id=plot width=99 height=99><circle id=dot r=9 /></svg>
                <button onclick="pad.getContext('2d').fillRect(5, 5, 1, 1)">Ink</button>
                <button onclick="scene.getContext('2d').fillRect(50, 50, 9, 9)">Render</button>
                <button onclick="dot.setAttribute('cx', 40)">Shift</button><button>Idle</button>
                <img src=%s onload="scene.getContext('2d').drawImage(this, 0, 0)">""".formatted(BrowserTestSite.crossSite(foreign)));

        assertThat(click("Ink"))
                .contains("No text or control changed.")
                .endsWith("* the picture changed in <canvas#pad>");
        assertThat(click("Shift")).endsWith("* the picture changed in <svg#plot>");
        assertThat(click("Idle")).endsWith(NOTHING);
        assertThat(click("Render")).endsWith("* the picture changed in <canvas#scene>");
    }

    @Test
    void aStyleASelectionAScrollAndTheFocusAreToldWhenNoTextChanges() {
        user.show("""
                <p id=task onclick="this.className = 'done'">Sweep</p><button>Next</button>
                <div id=pane style="height:50px;overflow:auto"><div style="height:900px">Long</div></div>""");

        assertThat(click("Sweep")).endsWith("* the picture changed in <p#task> \"Sweep\" (class +done)");
        assertThat(press("Tab")).endsWith("* the focus is on <button> \"Next\"");
        assertThat(user.ok("browse_eval", "{expression: 'getSelection().selectAllChildren(task)', observe: 'changes'}")
                        .text())
                .contains("* selected \"Sweep\"");
        assertThat(user.ok("browse_eval", "{expression: 'pane.scrollTop = 70', observe: 'changes'}")
                        .text())
                .endsWith("* <div#pane> scrolled to 0, 70");
    }

    @Test
    void scrollingToATargetIsNoChange() {
        user.show("<style>button:hover{color:red}</style><div style=height:3000px></div><button>Far</button>");

        assertThat(click("Far")).endsWith(NOTHING);
    }

    @Test
    void aFormThatTheBrowserRefusesToSendNamesItsField() {
        user.show("<form><input required aria-label=Mail><button>Join</button></form>");

        assertThat(click("Join")).contains("! <input> \"Mail\" is invalid: ");
    }

    @Test
    void aChangeAtTheEndOfALongTextIsQuoted() {
        user.show("<div id=log>" + "word ".repeat(2000)
                + "</div><button onclick=\"log.append('finished')\">Run</button>");

        assertThat(click("Run")).contains("~ text \"word word", "word finished\"]");
    }

    @Test
    void thePageBehindADialogIsNotSaidToBeGone() {
        user.show("""
                <div id=app><h1>Files</h1><button onclick="app.ariaHidden = 'true'; ask.hidden = false">Remove</button></div>
                <div id=ask hidden style="position:fixed;inset:0"><div role=dialog><button>Yes</button></div></div>""");

        assertThat(click("Remove")).contains("+ dialog").doesNotContain("Files");
        assertThat(user.snapshot())
                .contains("[left out: the page behind the dialog")
                .doesNotContain("Files");
    }
}
