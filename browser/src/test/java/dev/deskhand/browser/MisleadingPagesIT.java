package dev.deskhand.browser;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Pages on which an action looks as if it had worked. */
class MisleadingPagesIT extends SharedBrowserFixture {
    @Test
    void aPartOfAWordOrNumberNamesNothing() {
        user.show("""
                <body onclick="pressed.push(event.target.textContent)"><button>Unsubscribe</button><button>Drop row 19</button>
                <button>Save<kbd>S</kbd></button><button>保存する</button><script>pressed = []</script>""");
        for (String target : new String[] {"Subscribe", "role=button[name=\"Drop row 1\"]"}) {
            assertThat(user.call("browse_click", "{target: %s}", target)
                            .failedWith("element_not_found")
                            .text())
                    .contains("only part of a word or number", "[ref=e");
        }
        assertThat(user.ok("browse_click", "{target: 'Drop row'}").text()).contains("\"Drop row 19\"");
        user.ok("browse_click", "{target: 'Save'}");
        user.ok("browse_click", "{target: '保存'}");
        assertThat(user.eval("pressed.join()")).isEqualTo("Drop row 19,SaveS,保存する");
    }

    @Test
    void aWaitIsNotEndedByTheEndOfAnotherWordOrALongerNumber() {
        user.show("<p>Disconnected after 15 tries: TypeError</p>");
        user.ok("browse_wait", "{text: 'Connected', gone: true}");
        user.ok("browse_wait", "{text: 'after 1', gone: true}");
        user.ok("browse_wait", "{text: 'Disconnect'}");
        user.ok("browse_wait", "{text: 'Error'}");
    }

    @Test
    void theEndOfAPageThatDoesNotScrollIsThatOfItsLargestPane() {
        user.show("""
                <div style="height:20px;width:50px;overflow:auto"><p style="height:99px"></div>
                <div id=list style="height:100px;overflow:auto"><div style="height:900px"></div></div>""");
        assertThat(user.ok("browse_scroll", "{to: 'bottom'}").text()).contains("y=800 of 800");
        assertThat(user.eval("list.scrollTop")).isEqualTo("800");
    }

    @Test
    void anOptionIsChosenFromAListThatIsOpenAlready() {
        user.show("""
                <div style="position:relative"><input id=kind aria-label=Kind readonly onfocus="woods.hidden = false"></div>
                <div id=woods hidden style="position:absolute" onclick="kind.value = event.target.textContent; hidden = true">
                <div class=item>Oak</div><div class=item>Elm</div></div>""");
        user.ok("browse_click", "{target: 'Kind'}");
        user.ok("browse_select", "{target: 'Kind', values: ['Elm']}");
        assertThat(user.eval("kind.value")).isEqualTo("Elm");
    }

    @Test
    void aValueThatATimerTakesBackIsNoSuccess() {
        user.show("""
                <input aria-label=Coupon oninput="setTimeout(() => value = '', 300)" onkeyup="sent = event.key == 'Enter' || sent">
                <select aria-label=Size onchange="setTimeout(() => value = 'S', 300)"><option>S<option>L</select>
                <input type=checkbox aria-label=Alerts onchange="setTimeout(() => checked = false, 300)">
                <input aria-label=Town oninput="setTimeout(() => value = value.toUpperCase(), 300)"><script>sent = false</script>""");
        user.call("browse_type", "{target: 'Coupon', text: 'x', submit: true}").failedWith("not_actionable");
        assertThat(user.eval("sent")).isEqualTo("false");
        user.call("browse_select", "{target: 'Size', values: ['L']}").failedWith("not_actionable");
        user.call("browse_click", "{target: 'Alerts', checked: true}").failedWith("not_actionable");
        assertThat(user.ok("browse_type", "{target: 'Town', text: 'bern'}").text())
                .contains("changed the case");
    }

    @Test
    void aSliderThatThePageDrawsIsMovedToItsNumber() {
        user.show("""
                <div id=knob role=slider aria-label=Budget tabindex=0 aria-valuemin=0 aria-valuemax=1000 aria-valuenow=10>o</div>
                <input type=range aria-label=Level step=5><script>
                knob.onkeydown = e => knob.ariaValueNow = Math.max(0, Math.min(1000,
                  Number(knob.ariaValueNow) + ({ArrowRight: 2, ArrowLeft: -2, PageUp: 100, PageDown: -100}[e.key] ?? 0)))</script>""");
        user.ok("browse_fill", "{fields: {Budget: 730}}");
        assertThat(user.eval("knob.ariaValueNow")).isEqualTo("730");
        user.ok("browse_type", "{target: 'Budget', text: '724'}");
        assertThat(user.eval("knob.ariaValueNow")).isEqualTo("724");
        String between = user.call("browse_type", "{target: 'Budget', text: '727'}")
                .failedWith("not_actionable")
                .text();
        assertThat(between).contains("is at " + user.eval("knob.ariaValueNow"));
        assertThat(user.call("browse_type", "{target: 'Budget', text: '2000'}").text())
                .contains("from 0 to 1000");
        assertThat(user.call("browse_type", "{target: 'Level', text: '33'}").text())
                .contains("from 0 to 100 in steps of 5");
    }

    @Test
    void aTickerIsNoSignOfADropAndHidesNone() {
        user.show("""
                <h2 style="user-select:none">Parcel</h2><h2>Wall</h2><h2 onpointerup="news.textContent = 'Shipped'; shipped = true">Van</h2>
                <p id=news>a</p><script>setInterval(() => news.textContent += 'a', 20)</script>""");
        // A page that is too starved to tick after the drop leaves it in doubt.
        assertThat(user.call("browse_drag", "{from: 'Parcel', to: 'Wall', hold_ms: 0}")
                        .text())
                .containsAnyOf("dropped nothing", "No drop was seen");
        assertThat(user.ok("browse_drag", "{from: 'Parcel', to: 'Van'}").text())
                .doesNotContain("long press", "No drop");
        assertThat(user.eval("shipped")).isEqualTo("true");
    }

    @Test
    void aDropOnACellsCaptionLandsInTheMiddleOfTheCell() {
        user.show("""
                <h2 style="user-select:none">Visit</h2><p id=log></p>
                <div role=gridcell style="width:300px;height:90px" onpointerup="log.textContent = 'at ' + Math.round(event.clientX - this.offsetLeft)">
                <b style="float:right">19</b></div>""");
        user.ok("browse_drag", "{from: 'Visit', to: '19'}");
        assertThat(user.eval("log.textContent")).isEqualTo("at 150");
    }

    @Test
    void aCellWithOnlyATickOrAnIconIsNotEmpty() {
        user.show("""
                <table><tr><th>Job<th>State<tr><td>Build<td aria-checked=true><svg width=9 height=9></svg>
                <tr><td>Test<td><svg class=icon-warning width=9 height=9></svg>
                <tr><td>Ship<td><span title=Waiting style="display:block;height:9px"></span><tr><td>Rest<td></table>
                <div role=grid><div role=row><p role=gridcell><input></p><p role=gridcell aria-checked=true style="height:9px"></p></div></div>""");
        assertThat(user.ok("browse_snapshot", "{selector: '[role=grid]'}").text())
                .contains("[checked]");
        assertThat(user.ok("browse_read", "{format: 'table'}").text())
                .contains("| Build | [x] |", "| Test | [warning] |", "| Ship | [Waiting] |", "| Rest |  |");
    }
}
