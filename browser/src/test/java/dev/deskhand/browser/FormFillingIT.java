package dev.deskhand.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ToolReply;
import org.junit.jupiter.api.Test;

class FormFillingIT extends SharedBrowserFixture {
    private String action;

    private void showForm() {
        action = site.page("<h1>Thanks</h1>");
        user.show("""
                <form action='%s'><label>Name <input name=name value=Old></label>
                <label>Code <input name=code maxlength=3></label>
                <label>Country <select name=country><option>Spain<option value=no>Norway</select></label>
                <label><input type=checkbox name=news checked> News</label>
                <label><input type=radio name=size value=s checked> Small</label>
                <label><input type=radio name=size value=l> Large</label>
                <button>Send</button></form>""".formatted(action));
    }

    private boolean wasSent() {
        return site.requests().stream()
                .anyMatch(request -> request.startsWith(action.replace(site.origin(), "") + "?"));
    }

    @Test
    void everyKindOfFieldIsFilledAndTheFormSentInOneCall() {
        showForm();
        String name = user.ref("textbox \"Name\"");
        ToolReply reply = user.ok(
                "browse_fill",
                "{fields: {%s: 'Åda', 'label=Code': 12, 'label=Country': 'Norway', 'label=News': false, 'label=Large': 'true'},"
                        + " click: 'Send', observe: 'changes'}",
                name);
        assertThat(site.requests()).anyMatch(request -> request.contains("?name=%C3%85da&code=12&country=no&size=l "));
        assertThat(reply.text())
                .startsWith("Filled " + name + ", ")
                .contains("Clicked", "Now at", "heading \"Thanks\"");
        assertThat(reply.number("filled")).isEqualTo(5);
        assertThat(reply.metadata().path("verified").asBoolean()).isTrue();
    }

    @Test
    void aFieldThatFailsStopsTheRestAndTheReplySaysWhatWasFilled() {
        showForm();
        ToolReply reply = user.call(
                        "browse_fill",
                        "{fields: {'label=Name': 'Ada', 'label=News': 'perhaps', 'label=Code': 'x'}, click: 'Send'}")
                .failedWith("invalid_arguments");
        assertThat(reply.text()).contains("true or false", "Filled");
        assertThat(reply.number("filled")).isOne();
        assertThat(user.eval("[...new FormData(document.forms[0]).values()].join()"))
                .isEqualTo("Ada,,Spain,on,s");
        assertThat(wasSent()).isFalse();
    }

    @Test
    void aFormThatHoldsOtherTextThanWasGivenIsNotSent() {
        showForm();
        user.call("browse_fill", "{fields: {'label=Code': '12345'}, click: 'Send'}")
                .failedWith("not_actionable");
        assertThat(wasSent()).isFalse();
        ToolReply reply = user.ok("browse_fill", "{fields: {'label=Code': '67890'}}");
        assertThat(reply.text()).contains("The page changed").doesNotContain("678");
        assertThat(reply.metadata().path("verified").asBoolean()).isFalse();
    }
}
