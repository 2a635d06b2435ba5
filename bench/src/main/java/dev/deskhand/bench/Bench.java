package dev.deskhand.bench;

import dev.deskhand.bench.browser.BrowserSuite;
import dev.deskhand.bench.codex.CodexSuite;
import dev.deskhand.bench.desktop.DesktopSuite;
import dev.deskhand.bench.elements.ElementsSuite;
import dev.deskhand.bench.fleet.FleetSuite;
import dev.deskhand.bench.hooks.HooksSuite;
import dev.deskhand.bench.iii.IiiSuite;
import dev.deskhand.bench.lsp.LspSuite;
import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.BenchmarkSuite;
import dev.deskhand.bench.serve.ServeSuite;
import dev.deskhand.bench.tasks.TasksSuite;
import dev.deskhand.bench.wayland.WaylandSuite;
import dev.deskhand.testkit.ScratchUser;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/** Runs one suite, or some parts of it: {@code desktop}, or {@code desktop screenshots memory}. */
public final class Bench {
    private Bench() {}

    public static void main(String[] arguments) {
        var suites = new TreeMap<String, BenchmarkSuite>();
        suites.put("browser", new BrowserSuite());
        suites.put("codex", new CodexSuite());
        suites.put("desktop", new DesktopSuite());
        suites.put("elements", new ElementsSuite());
        suites.put("hooks", new HooksSuite());
        suites.put("iii", new IiiSuite());
        suites.put("fleet", new FleetSuite());
        suites.put("lsp", new LspSuite());
        suites.put("serve", new ServeSuite());
        suites.put("tasks", new TasksSuite());
        suites.put("wayland", new WaylandSuite());
        BenchmarkSuite suite = arguments.length == 0 ? null : suites.get(arguments[0]);
        List<String> chosen = Arrays.stream(arguments).skip(1).toList();
        if (suite == null || !suite.parts().keySet().containsAll(chosen)) {
            System.err.println("Usage: scripts/bench SUITE [PART...]");
            suites.forEach((name, known) -> System.err.println(
                    "  " + name + ": " + String.join(" ", known.parts().keySet())));
            System.exit(2);
            return;
        }
        var report = new BenchmarkReport(System.out);
        suite.parts().forEach((name, part) -> {
            if (chosen.isEmpty() || chosen.contains(name)) {
                try (var scratch = new ScratchUser()) {
                    part.measure(scratch, report);
                }
            }
        });
        System.exit(0);
    }
}
