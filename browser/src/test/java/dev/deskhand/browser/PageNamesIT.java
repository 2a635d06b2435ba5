package dev.deskhand.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Everything visible is in the snapshot, under a name that works as a target. */
class PageNamesIT extends SharedBrowserFixture {
    private static final String LOG_PRESSES =
            "<script>addEventListener('click', event => window.pressed = event.target.closest('[data-n]')?.dataset.n)</script>";

    @Test
    void aNamelessIconGetsAHintThatIsATarget() {
        user.show("""
                <style>span,i,svg,img{display:inline-block;width:20px;height:20px;cursor:pointer}</style>
                <div>Owed: 7 NOK</div>
                <div style=cursor:pointer><div>Note from Bo</div><span data-n=0 class="icon icon-archive" onclick=0></span></div>
                <button data-n=1 class="btn btn-sm"><i class="fa-solid fa-print fa-fw"></i></button>
                <button data-n=2><svg><use href="#icon-share"/></svg></button>
                <button data-n=3 class=css-1x2y3z><svg aria-hidden=true data-testid=ZoomOutIcon></svg></button>
                <span data-n=4 id=nextPage></span><img data-n=5 src=/art/gear.png>
                <button data-n=6><i title="Pin it"></i></button><a data-n=7 href=#><i class=bi-bell></i>3</a>""" + LOG_PRESSES);
        List<String> hints = List.of("archive", "print", "share", "zoom out", "next page", "gear", "Pin it", "bell");

        assertThat(user.snapshot())
                .contains("- text \"Owed: 7 NOK\"")
                .containsSubsequence(
                        hints.stream().map(hint -> "[hint=\"" + hint + "\"]").toList());
        for (String hint : hints) {
            user.click(hint);
            assertThat(user.eval("pressed")).isEqualTo(String.valueOf(hints.indexOf(hint)));
        }
    }

    @Test
    void whateverTheSnapshotPrintsIsATargetByNameByRoleAndAsALine() {
        user.show("""
                <div data-n=0>Fly home to: Rome</div><input data-n=1 placeholder="To:">
                <div><span data-n=2 style=cursor:pointer>Less</span></div><button data-n=3 aria-label='Say "bye"'>x</button>
                <a data-n=4 href=#><div>Two</div><div>lines</div></a><img data-n=5 alt=Logo width=30 height=30>
                <button data-n=6 aria-label="%s">x</button>
                <input data-n=7 type=checkbox id=box hidden><label data-n=7 for=box>Agree</label>""".formatted("long ".repeat(40)) + LOG_PRESSES);
        List<String> lines =
                user.snapshot().lines().filter(line -> line.startsWith("- ")).toList();
        assertThat(lines).hasSize(8);

        for (String line : lines) {
            String named = line.replaceFirst(" \\[ref=.*", "");
            String role = named.split(" ", 3)[1];
            String quoted = named.split(" ", 3)[2];
            String name = quoted.substring(1, quoted.length() - 1).replace("\\\"", "\"");
            for (String target : List.of(line, named, name, "role=" + role + "[name=" + quoted + "]")) {
                user.eval("pressed = null");
                user.click(target);
                assertThat(user.eval("pressed")).as(target).isEqualTo(String.valueOf(lines.indexOf(line)));
            }
        }
    }

    @Test
    void aWebComponentTakesOneLineAndItsSlottedTextIsATarget() {
        user.show("""
                <x-toggle id=dim onclick=0>Dim</x-toggle><script>
                dim.attachShadow({mode: 'open'}).innerHTML = '<label><input type=checkbox><span><slot></slot></span></label>'</script>""");

        assertThat(user.snapshot().lines().filter(line -> line.startsWith("- ")))
                .singleElement()
                .asString()
                .startsWith("- checkbox \"Dim\"");
        user.click("Dim");
        assertThat(user.eval("dim.shadowRoot.querySelector('input').checked")).isEqualTo("true");
    }

    @Test
    void aFieldWinsOverProseOfTheSameName() {
        user.show("<h2>Search</h2><input id=query aria-label=Search>");

        user.ok("browse_type", "{target: 'Search', text: 'maps'}");

        assertThat(user.eval("query.value")).isEqualTo("maps");
    }

    @Test
    void textThatIsHiddenOnlyFromScreenReadersIsShownInTheOrderItIsDrawn() {
        user.show("""
                <div aria-hidden=true style="position:relative;height:40px">
                <div class=line style="position:absolute;top:20px">second</div><div class=line style="position:absolute;top:0">first</div></div>
                <p><span aria-hidden=true>$5</span><span>$5</span></p><div aria-hidden=true style=opacity:0>faded</div>""");

        assertThat(user.snapshot()).endsWith("- text \"first\"\n- text \"second\"\n- paragraph \"$5\"");
    }

    @Test
    void aLongTextIsCutWithARemarkAndIsWholeInAFullSnapshot() {
        user.show("<p>" + "lorem ".repeat(2000) + "omega</p>");

        assertThat(user.snapshot()).endsWith("…\"\n[left out: the end of 1 long text; use browse_read]");
        assertThat(user.ok("browse_snapshot", "{full: true}").text())
                .endsWith("lorem omega\"")
                .doesNotContain("…");
        assertThat(user.ok("browse_snapshot", "{search: 'omega'}").text())
                .contains("omega")
                .hasSizeLessThan(1300);
    }
}
