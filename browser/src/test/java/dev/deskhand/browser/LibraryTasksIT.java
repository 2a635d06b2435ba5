package dev.deskhand.browser;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.LibraryApps;
import dev.deskhand.testkit.LibraryApps.App;
import java.awt.Point;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Whole tasks on real libraries, each judged by what the library itself holds afterwards. */
class LibraryTasksIT extends SharedBrowserFixture {
    /** Longer than an editor draws, with all that tempts one to indent or to close brackets. */
    private static final String FILE = IntStream.range(0, 60)
            .mapToObj(n -> "def step%d(a):\n    if a:\n\treturn (\"é\", [\n  %d])\n\n".formatted(n, n))
            .collect(Collectors.joining());

    private final LibraryApps apps = new LibraryApps();

    @AfterAll
    void stopApps() {
        apps.close();
    }

    private void open(App app) {
        user.ok("browse_open", "{url: %s, wait_until: 'load', timeout_ms: 120000}", apps.url(app));
    }

    private JsonNode state() {
        return Json.parse(user.eval("JSON.stringify(state())"));
    }

    private void replaceAndExtendTheFile(App editor) {
        open(editor);
        var typed = user.ok("browse_type", "{target: 'label=Source', text: %s, timeout_ms: 60000}", FILE);
        assertThat(typed.metadata().path("verified").asBoolean()).isTrue();
        user.ok("browse_type", "{target: 'label=Source', text: 'last(', clear: false, timeout_ms: 60000}");
        assertThat(state().asString()).isEqualTo(FILE + "last(");
    }

    @Test
    void aFileInMonacoIsReplacedExactly() {
        replaceAndExtendTheFile(App.MONACO);
    }

    @Test
    void aFileInCodeMirrorIsReplacedExactly() {
        replaceAndExtendTheFile(App.CODEMIRROR);
    }

    @Test
    void oneWordInQuillIsMadeBoldAndAnotherReplaced() {
        open(App.QUILL);
        user.ok("browse_click", "{select_text: 'Friday'}");
        user.click("role=button[name=\"bold\"]");
        user.ok("browse_type", "{target: 'front', text: 'side'}");
        assertThat(state()).isEqualTo(Json.parse("""
                [{"insert": "The office is closed on "}, {"insert": "Friday", "attributes": {"bold": true}},
                 {"insert": ", and opens again on Monday at nine.\\nParcels go to the side desk.\\n"}]"""));
    }

    @Test
    void aMuiFormIsFilledAndSavedInOneCall() {
        open(App.MUI);
        user.ok("browse_fill", """
                {fields: {Name: 'Ada', Country: 'Guinea', Meals: 'Lunch', Room: 'Suite', Arrival: '2031-03-09', Newsletter: true},
                 click: 'Save', timeout_ms: 60000}""");
        assertThat(state()).isEqualTo(Json.parse("""
                {"name": "Ada", "country": "Guinea", "meals": ["Lunch"], "room": "suite", "arrival": "2031-03-09", "news": true}"""));
    }

    @Test
    void sortableCardsAreReorderedMovedAndDraggedAfterALongPress() {
        open(App.SORTABLE);
        user.ok("browse_drag", "{from: 'Design', to: 'Ship', timeout_ms: 60000}");
        user.ok("browse_drag", "{from: 'Test', to: 'css=#done', timeout_ms: 60000}");
        user.ok("browse_drag", "{from: 'Audit', to: 'Hiring', timeout_ms: 60000}");
        assertThat(state()).isEqualTo(Json.parse("""
                {"open": ["Build", "Ship", "Design"], "done": ["Plan", "Test"], "held": ["Budget", "Hiring", "Audit"]}"""));
        var toAnotherGroup = user.call("browse_drag", "{from: 'Build', to: 'Hiring', timeout_ms: 60000}");
        assertThat(toAnotherGroup.metadata().path("verified").asBoolean(false)).isFalse();
    }

    @Test
    void aLeafletMapIsPannedClickedAndZoomedByPixels() {
        open(App.LEAFLET);
        user.ok("browse_drag", "{x: 500, y: 200, path: [{x: 400, y: 200}]}");
        // At zoom 6 the world is 16,384 pixels wide.
        assertThat(state().at("/centre/lng").asDouble()).isBetween(12.1, 12.3);
        patiently().untilAsserted(() -> {
            Point closure =
                    PagePointingIT.middleOf(user.ok("browse_screenshot", "{}").picture(), 0xFF0000);
            user.ok("browse_click", "{x: %s, y: %s}", closure.x, closure.y);
            assertThat(state().path("popup").asString("")).isEqualTo("Road closed");
        });
        user.ok("browse_scroll", "{x: 200, y: 400, delta_y: -120}");
        patiently().until(() -> state().path("zoom").asInt() > 6);
    }

    @Test
    void aCommandRunsInXtermWithNoStrayKey() {
        open(App.XTERM);
        user.ok("browse_type", "{target: 'Terminal input', text: %s, submit: true}", "echo 'Hé' | wc -c");
        user.ok("browse_type", "{target: 'css=#terminal', text: 'pasted', mode: 'paste'}");
        assertThat(state()).isEqualTo(Json.parse("{\"commands\": [\"echo 'Hé' | wc -c\"], \"line\": \"pasted\"}"));
    }
}
