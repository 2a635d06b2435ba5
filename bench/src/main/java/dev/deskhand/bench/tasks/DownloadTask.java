package dev.deskhand.bench.tasks;

import static dev.deskhand.bench.tasks.TaskProduct.AGENT_BROWSER;
import static dev.deskhand.bench.tasks.TaskProduct.DESKHAND;
import static dev.deskhand.bench.tasks.TaskProduct.PLAYWRIGHT;
import static dev.deskhand.bench.tasks.TaskProduct.XA11Y;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.ScratchUser;
import java.nio.file.Path;
import java.util.List;

/** "Download the invoice for March and open it in Mousepad, which is running." It takes two peers together. */
final class DownloadTask implements BenchmarkTask {
    private static final String OPENED = "text_area[value*='March']";

    private final ShopSite shop = new ShopSite();
    private final MousepadDesktop editor;
    private final Path saved;

    DownloadTask(ScratchUser scratch) {
        editor = new MousepadDesktop(
                scratch, ScratchUser.write(scratch.workspace().resolve("note.txt"), "A note."));
        saved = scratch.workspace().resolve("march.txt");
    }

    @Override
    public Environment environment() {
        return editor.environment();
    }

    @Override
    public List<Script> scripts() {
        return List.of(
                new Script(DESKHAND, this::deskhand),
                new Script(List.of(AGENT_BROWSER, XA11Y), this::agentBrowser),
                new Script(List.of(PLAYWRIGHT, XA11Y), this::playwright));
    }

    @Override
    public void check() {
        assertThat(Path.of(editor.title().replaceFirst(" - Mousepad\\s*$", ""))).hasContent(ShopSite.INVOICE);
    }

    @Override
    public void close() {
        shop.close();
    }

    private void deskhand(TaskRun run) {
        run.call(DESKHAND, "browse_open", "{url: %s, observe: 'changes'}", shop.url("/invoices"));
        run.call(DESKHAND, "browse_click", "{target: %s}", FormTask.ref(run, "March"));
        run.call(DESKHAND, "batch", """
            {steps: [{tool: 'computer_key', args: {keys: ['ctrl', 'o']}},
                     {tool: 'computer_find', args: {selector: 'dialog:nth(1)', timeout_ms: 9000}},
                     {tool: 'computer_type', args: {text: %s}},
                     {tool: 'computer_find', args: {selector: %s, timeout_ms: 9000}}]}""", run.read("(/\\S+march\\.txt)") + "\n", OPENED);
        run.sees(ShopSite.INVOICE);
    }

    private void agentBrowser(TaskRun run) {
        run.call(
                AGENT_BROWSER,
                "agent_browser_batch",
                "{commands: [['open', %s], ['snapshot', '-i']], omitCommand: true}",
                shop.url("/invoices"));
        run.call(
                AGENT_BROWSER,
                "agent_browser_download",
                "{selector: %s, path: %s}",
                "@" + FormTask.ref(run, "March"),
                saved);
        openWithXa11y(run, saved);
    }

    private void playwright(TaskRun run) {
        run.call(
                PLAYWRIGHT,
                "browser_run_code_unsafe",
                "{code: %s}",
                "async p=>{await p.goto('" + shop.url("/invoices") + "');return p.ariaSnapshot()}");
        run.sees("March");
        run.call(PLAYWRIGHT, "browser_click", "{target: 'text=March'}");
        openWithXa11y(run, saved.resolveSibling(run.read("Downloaded file \\S+ to \"(.*)\"")));
    }

    private static void openWithXa11y(TaskRun run, Path file) {
        run.call(XA11Y, "key", "{key: 'o', held: ['Ctrl']}");
        run.lookFor("Open File", XA11Y, "find", "{app: 'mousepad', selector: 'dialog:nth(1)'}");
        run.call(XA11Y, "type", "{text: %s}", file);
        // Its typing refuses a line end.
        run.call(XA11Y, "key", "{key: 'Enter'}");
        run.lookFor(ShopSite.INVOICE, XA11Y, "find", "{app: 'mousepad', selector: %s}", OPENED);
    }
}
