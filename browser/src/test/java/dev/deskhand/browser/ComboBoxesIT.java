package dev.deskhand.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ToolReply;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ComboBoxesIT extends SharedBrowserFixture {
    /** Its options come from the server. Unless it is free, it forgets text that was not chosen when it is left. */
    private void showPorts(boolean free) {
        String ports =
                site.serve(200, Map.of(), "[\"Bergen op Zoom\", \"Bergen\", \"Porto, Portugal\", \"Porto, Brazil\"]");
        user.show("""
                <label>Port <input id=port role=combobox aria-controls=list></label>
                <div id=list role=listbox style="position:absolute;top:60px"></div>
                <button onclick="saved = chosen + '/' + port.value">Book</button><script>
                let chosen = null; saved = 'nothing';
                port.oninput = async () => {
                  const all = await (await fetch('%s')).json();
                  list.innerHTML = all.filter(one => port.value && document.activeElement == port && one.startsWith(port.value))
                    .map(one => `<div role=option>${one}</div>`).join('') };
                list.onmousedown = e => { e.preventDefault(); port.value = chosen = e.target.textContent; list.innerHTML = '' };
                port.onblur = () => { list.innerHTML = ''; if (!%s) port.value = chosen ?? '' }</script>""".formatted(ports, free));
    }

    @Test
    void theOptionWithJustThatLabelIsChosenBeforeTheClick() {
        showPorts(false);
        user.ok("browse_fill", "{fields: {Port: 'Bergen'}, click: 'Book'}");
        assertThat(user.eval("saved")).isEqualTo("Bergen/Bergen");
    }

    @Test
    void withNoSuchOptionOrSeveralNothingIsChosenOrClicked() {
        showPorts(false);
        assertThat(user.call("browse_fill", "{fields: {Port: 'Berg'}, click: 'Book'}")
                        .failedWith("element_not_found")
                        .text())
                .contains("\"Bergen op Zoom\"");
        assertThat(user.call("browse_select", "{target: 'Port', values: ['Porto']}")
                        .failedWith("ambiguous_target")
                        .text())
                .contains("Portugal", "Brazil");
        assertThat(user.eval("saved + chosen + port.value")).isEqualTo("nothingnull");
    }

    @Test
    void suggestionsWithNoRolesAreChosenOnceTheFieldHasThrownItsTextAway() {
        user.show("""
                <label>Town <input id=town autocomplete=off></label><ul id=hints style="position:absolute;top:40px"></ul>
                <button onclick="saved = code">Book</button><script>let code = null;
                town.oninput = () => hints.innerHTML = '<li>Turku';
                hints.onmousedown = () => { code = 'TKU'; town.value = 'Turku'; hints.innerHTML = '' };
                town.onblur = () => setTimeout(() => { hints.innerHTML = ''; if (!code) town.value = '' }, 100)</script>""");
        user.ok("browse_fill", "{fields: {Town: 'Turku'}, click: 'Book'}");
        assertThat(user.eval("saved")).isEqualTo("TKU");
    }

    @Test
    void aChoiceThatThePageIgnoresFailsThoughTheEarlierOneResemblesIt() {
        user.show("""
                <button role=combobox aria-label=Plan aria-controls=plans onclick="plans.hidden = false">Pro Plus</button>
                <div id=plans role=listbox hidden onclick="hidden = true"><p role=option>Pro<p role=option>Pro Plus</div>""");
        assertThat(user.call("browse_select", "{target: 'label=Plan', values: ['Pro']}")
                        .failedWith("not_actionable")
                        .text())
                .contains("shows \"Pro Plus\"");
    }

    @Test
    void aSearchBoxThatOnlySuggestsKeepsAnyText() {
        showPorts(true);
        assertThat(user.ok("browse_fill", "{fields: {Port: 'Ber'}, click: 'Book'}")
                        .text())
                .contains("plain text");
        assertThat(user.eval("saved")).isEqualTo("null/Ber");
        user.ok("browse_fill", "{fields: {Port: 'Por'}}");
        assertThat(user.eval("document.activeElement.value"))
                .as("the field that Enter would reach")
                .isEqualTo("Por");
    }

    @Test
    void aFieldThatThePageEmptiesLaterStopsTheClickAndIsNamed() {
        user.show("""
                <label>Street <input id=street></label><label>Land <select onchange="street.value = ''"><option>A<option>B</select></label>
                <label>Guess <input onblur="value = ''"></label><button onclick="sent = true">Send</button><script>sent = false</script>""");
        ToolReply byLater = user.call("browse_fill", "{fields: {Street: 'Quay 1', Land: 'B'}, click: 'Send'}");
        assertThat(byLater.failedWith("not_actionable").text()).contains("\"Street\": The page changed, emptied");
        ToolReply byLeaving = user.call("browse_fill", "{fields: {Guess: 'x'}, click: 'Send'}");
        assertThat(byLeaving.failedWith("not_actionable").text()).contains("\"Guess\": The page changed, emptied");
        assertThat(user.eval("sent")).isEqualTo("false");
    }

    @Test
    void aFieldThatAnAnswerOfTheServerResetsStopsTheClickToo() {
        user.show("""
                <label>Street <input id=street oninput="window.typed?.()"></label><label>Land <select id=land><option>A<option>B</select></label>
                <button onclick="sent = true">Send</button><script>sent = false;
                land.onchange = () => typed = () => setTimeout(() => fetch('/regions').then(() => street.value = ''), 100)</script>""");
        user.call("browse_fill", "{fields: {Land: 'B', Street: 'Quay 1'}, click: 'Send'}")
                .failedWith("not_actionable");
        assertThat(user.eval("sent")).isEqualTo("false");
    }

    @Test
    void aGroupOfRadioButtonsTakesALabelAndAFormThatTheBrowserHoldsBackIsSaidToBe() {
        user.show("""
                <form><fieldset><legend>Deck</legend><label><input type=radio name=deck value=u>Upper</label>
                <label><input type=radio name=deck value=l>Lower</label></fieldset>
                <label>Mail <input type=email></label><button>Send</button></form>""");
        assertThat(user.ok("browse_fill", "{fields: {Deck: 'lower', Mail: 'nobody'}, click: 'Send'}")
                        .text())
                .contains("did not send the form: <input> \"Mail\" is not of the right form")
                .doesNotContain("nobody");
        assertThat(user.eval("document.forms[0].deck.value")).isEqualTo("l");
        assertThat(user.call("browse_fill", "{fields: {Deck: 'Roof'}}")
                        .failedWith("element_not_found")
                        .text())
                .contains("\"Upper\"");
    }

    @Test
    void aMaskMayGroupTheTextButNotChangeWhatItMeans() {
        user.show("""
                <label>Account <input id=account oninput="value = value.replaceAll(' ', '').replace(/.{3}(?=.)/g, '$& ')"></label>
                <label>Sum <input oninput="value = value.replace(/\\D/g, '')"></label>
                <button onclick="sent.push(account.value)">Send</button><script>sent = []</script>""");
        user.ok("browse_fill", "{fields: {Account: '12345678'}, click: 'Send'}");
        user.call("browse_fill", "{fields: {Sum: '12.5'}, click: 'Send'}").failedWith("not_actionable");
        assertThat(user.eval("sent.join()")).isEqualTo("123 456 78");
    }
}
