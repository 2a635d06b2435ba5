package dev.deskhand.acceptance.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.TestArguments;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import tools.jackson.databind.JsonNode;

@Tag("heavy")
class FirefoxFormTaskIT {
    /** The server logs each request, and so what the form sent. */
    private static final String SERVE_AND_BROWSE =
            "cd exchange; python3 -m http.server --bind 127.0.0.1 8080 2>requests & exec firefox-esr \"$0\"";

    @WholeTask
    void everyKindOfFieldIsFilledAndSent() {
        try (var sandbox = new TaskSandbox()) {
            String photo = sandbox.put("me.png", "picture");
            sandbox.launch("sh", "-c", SERVE_AND_BROWSE, sandbox.putResource("/tasks/application.html"));
            sandbox.ok("computer_wait", "{selector: %s}", "text_field[name='Name']");
            var steps = new ArrayList<>(List.of(
                    set("Name", "Zoë Lund"),
                    set("Email", "zoe@example.org"),
                    set("Age", "41"),
                    set("Code", "hunter2"),
                    set("Phone", "+47 555"),
                    set("City", "Os"),
                    set("Arrival", "2027-03-09"),
                    set("Lunch", "12:30"),
                    set("Volume", "20"),
                    set("Notes", "one\ntwo"),
                    set("Country", "Fiji"),
                    set("Meals", "Fish"),
                    act("{action: 'select', selector: %s, add: true}", "list_item[name='Cake']"),
                    set("Agree", "on"),
                    act("{action: 'select', selector: %s}", "radio_button[name='Window']"),
                    act("{action: 'invoke', selector: %s}", "button[name^='Photo']")));
            steps.add(TestArguments.of("{tool: 'computer_wait', args: {selector: %s}}", "dialog[active='true']"));
            steps.add(TestArguments.of("{tool: 'computer_type', args: {text: %s}}", photo + "\n"));
            steps.add(TestArguments.of("{tool: 'computer_wait', args: {selector: %s}}", "web_area [name*='me.png']"));
            steps.add(act("{action: 'click', selector: %s}", "button[name='Send']"));
            sandbox.ok("batch", "{steps: %s}", steps);
            sandbox.awaitSaved(
                    "requests",
                    log -> assertThat(log)
                            .content()
                            .contains(
                                    "GET /sent?name=Zo%C3%AB+Lund&email=zoe%40example.org&age=41&code=hunter2&phone=%2B47+555&city=Os"
                                            + "&arrival=2027-03-09&lunch=12%3A30&volume=20&notes=one%0D%0Atwo&country=Fiji&meal=Fish&meal=Cake"
                                            + "&agree=on&seat=window&photo=me.png "));
            sandbox.assertCallsAtMost(3);
        }
    }

    private static JsonNode set(String name, String text) {
        return act("{action: 'set_value', selector: %s, text: %s}", "web_area [name='" + name + "']", text);
    }

    private static JsonNode act(String arguments, Object... values) {
        return TestArguments.of("{tool: 'computer_act', args: " + arguments + "}", values);
    }
}
