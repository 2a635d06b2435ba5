package dev.deskhand.bench.tasks;

import static dev.deskhand.bench.tasks.TaskProduct.AGENT_BROWSER;
import static dev.deskhand.bench.tasks.TaskProduct.DESKHAND;
import static dev.deskhand.bench.tasks.TaskProduct.DEVTOOLS;
import static dev.deskhand.bench.tasks.TaskProduct.PLAYWRIGHT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** "Order for Ada Byron, ada@example.com, 12 Quay Street, Bergen, Norway, and accept the terms." */
final class FormTask implements BenchmarkTask {
    private enum Kind {
        TEXT,
        CHOICE,
        BOX
    }

    private record Field(Kind kind, String label, String value) {}

    private record Page(String button, List<Field> fields) {}

    private static final List<Page> PAGES = List.of(
            new Page(
                    "Next",
                    List.of(
                            new Field(Kind.TEXT, "Name", "Ada Byron"),
                            new Field(Kind.TEXT, "Email", "ada@example.com"))),
            new Page(
                    "Next",
                    List.of(
                            new Field(Kind.TEXT, "Street", "12 Quay Street"),
                            new Field(Kind.TEXT, "City", "Bergen"),
                            new Field(Kind.CHOICE, "Country", "Norway"))),
            new Page("Place order", List.of(new Field(Kind.BOX, "I accept the terms", "true"))));
    private static final String PLACED = "Order 4711 is placed";

    private final ScratchUser scratch;
    private final ShopSite shop = new ShopSite();

    FormTask(ScratchUser scratch) {
        this.scratch = scratch;
    }

    @Override
    public Environment environment() {
        return scratch.environment();
    }

    @Override
    public List<Script> scripts() {
        return List.of(
                new Script(DESKHAND, this::deskhand),
                new Script(AGENT_BROWSER, this::agentBrowser),
                new Script(AGENT_BROWSER + " without batches", List.of(AGENT_BROWSER), this::agentBrowserStepwise),
                new Script(PLAYWRIGHT, this::playwright),
                new Script(DEVTOOLS, this::devTools));
    }

    @Override
    public void check() {
        assertThat(shop.posted())
                .containsExactly(
                        "name=Ada Byron&email=ada@example.com&phone=",
                        "street=12 Quay Street&city=Bergen&country=Norway",
                        "terms=on");
    }

    @Override
    public void close() {
        shop.close();
    }

    private void deskhand(TaskRun run) {
        run.call(DESKHAND, "browse_open", "{url: %s, observe: 'changes'}", shop.url("/order"));
        for (Page page : PAGES) {
            var fields = new LinkedHashMap<String, String>();
            page.fields().forEach(field -> fields.put(ref(run, field.label()), field.value()));
            run.call(
                    DESKHAND,
                    "browse_fill",
                    "{fields: %s, click: %s, observe: 'changes'}",
                    fields,
                    ref(run, page.button()));
        }
        run.sees(PLACED);
    }

    private void agentBrowser(TaskRun run) {
        batch(run, List.of(List.of("open", shop.url("/order")), List.of("snapshot", "-i")));
        for (Page page : PAGES) {
            var commands = new ArrayList<List<String>>();
            for (Field field : page.fields()) {
                String ref = "@" + ref(run, field.label());
                commands.add(
                        switch (field.kind()) {
                            case TEXT -> List.of("fill", ref, field.value());
                            case CHOICE -> List.of("select", ref, field.value());
                            case BOX -> List.of("check", ref);
                        });
            }
            commands.add(List.of("click", "@" + ref(run, page.button())));
            commands.add(List.of("wait", "--text", after(page)));
            commands.add(List.of("snapshot", "-i", "-s", "main"));
            batch(run, commands);
        }
        run.sees(PLACED);
    }

    /** The replies to its batches are wordy, so more calls take fewer characters. */
    private void agentBrowserStepwise(TaskRun run) {
        run.call(AGENT_BROWSER, "agent_browser_open", "{url: %s}", shop.url("/order"));
        run.call(AGENT_BROWSER, "agent_browser_snapshot", "{}");
        for (Page page : PAGES) {
            String button = "@" + ref(run, page.button());
            List<String> refs = page.fields().stream()
                    .map(field -> "@" + ref(run, field.label()))
                    .toList();
            for (Field field : page.fields()) {
                String ref = refs.get(page.fields().indexOf(field));
                switch (field.kind()) {
                    case TEXT ->
                        run.call(AGENT_BROWSER, "agent_browser_fill", "{selector: %s, text: %s}", ref, field.value());
                    case CHOICE ->
                        run.call(
                                AGENT_BROWSER,
                                "agent_browser_select",
                                "{selector: %s, values: [%s]}",
                                ref,
                                field.value());
                    case BOX -> run.call(AGENT_BROWSER, "agent_browser_check", "{selector: %s}", ref);
                }
            }
            run.call(AGENT_BROWSER, "agent_browser_click", "{selector: %s}", button);
            run.lookFor(after(page), AGENT_BROWSER, "agent_browser_snapshot", "{selector: 'main'}");
        }
        run.sees(PLACED);
    }

    /** Words of the task that only the following page shows. agent-browser's click does not wait for that page. */
    private static String after(Page page) {
        int next = PAGES.indexOf(page) + 1;
        return next < PAGES.size() ? PAGES.get(next).fields().getFirst().label() : "placed";
    }

    private static void batch(TaskRun run, List<List<String>> commands) {
        run.call(AGENT_BROWSER, "agent_browser_batch", "{commands: %s, omitCommand: true}", commands);
    }

    /** Its batch is a piece of Playwright code. */
    private void playwright(TaskRun run) {
        code(run, "await p.goto('" + shop.url("/order") + "');return p");
        for (Page page : PAGES) {
            var lines = new StringBuilder();
            for (Field field : page.fields()) {
                run.sees(field.label());
                lines.append("await p.getByLabel('%s').%s;"
                        .formatted(
                                field.label(),
                                switch (field.kind()) {
                                    case TEXT -> "fill('" + field.value() + "')";
                                    case CHOICE -> "selectOption('" + field.value() + "')";
                                    case BOX -> "check()";
                                }));
            }
            run.sees(page.button());
            code(run, lines + "await p.click('text=" + page.button() + "');return p.locator('main')");
        }
        run.sees(PLACED);
    }

    private static void code(TaskRun run, String lines) {
        run.call(PLAYWRIGHT, "browser_run_code_unsafe", "{code: %s}", "async p=>{" + lines + ".ariaSnapshot()}");
    }

    private void devTools(TaskRun run) {
        run.call(DEVTOOLS, "navigate_page", "{pageId: 1, url: %s}", shop.url("/order"));
        run.call(DEVTOOLS, "take_snapshot", "{pageId: 1}");
        for (Page page : PAGES) {
            String button = uid(run, page.button());
            List<JsonNode> elements = page.fields().stream()
                    .map(field -> TestArguments.of("{uid: %s, value: %s}", uid(run, field.label()), field.value()))
                    .toList();
            run.call(DEVTOOLS, "fill_form", "{pageId: 1, elements: %s}", elements);
            run.call(DEVTOOLS, "click", "{pageId: 1, uid: %s, includeSnapshot: true}", button);
        }
        run.sees(PLACED);
    }

    static String ref(TaskRun run, String label) {
        return run.read("\" ?" + label + " ?\\\\?\" \\[[^\\n\\\\]*?ref=(e\\d+)");
    }

    private static String uid(TaskRun run, String label) {
        return run.read("uid=(\\S+) (?:textbox|combobox|checkbox|button) \" ?" + label);
    }
}
