package dev.deskhand.bench.soak;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.NpmPrograms;
import dev.deskhand.bench.soak.SoakOutcomes.Outcome;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.RuntimeProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.ToolClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code scripts/soak}. It exits with 1 if a target is missed. */
public final class Soak {
    static final String HOOK_SAYS = "The hook ran.";

    private static final int DEFAULT_MINUTES = 30;
    private static final Duration BETWEEN_KILLS = Duration.ofSeconds(12);
    private static final Duration BETWEEN_SAMPLES = Duration.ofSeconds(2);
    private static final Duration TO_WIND_DOWN = Duration.ofSeconds(30);

    /** The pauses keep the whole soak near half a core. */
    private record Post(String name, SoakWorkload work, Supplier<ToolClient> connect, int pauseSeconds) {}

    private final ScratchUser scratch;
    private final Environment environment;
    private final SoakDesktop soakDesktop;
    private final RuntimeProcess runtime;
    private final DescendantProcesses descendants;
    private final FaultInjector injector;
    private final ResourceSamples resources;
    private final OutputQuotaCheck quota;
    private final SoakOutcomes outcomes = new SoakOutcomes();

    private Soak(ScratchUser scratch) {
        this.scratch = scratch;
        Path config = scratch.configure(
                """
            browser: {executable: %s}
            hooks: {custom: [{name: mark, module: mark.js, events: [tool.execute.after]}]}
            """.formatted(scratch.environment().program("chromium").orElseThrow()));
        ScratchUser.write(
                config.resolveSibling("mark.js"),
                "export const onToolAfter = (ctx) => ctx.inject('" + HOOK_SAYS + "');");
        TestDisplay display = TestDisplay.start(scratch);
        environment = NpmPrograms.onPath(display.environment());
        soakDesktop = new SoakDesktop(display);
        quota = new OutputQuotaCheck(scratch.workspace().resolve(".deskhand/out"));
        runtime = new RuntimeProcess(scratch, environment);
        descendants = new DescendantProcesses(runtime.child().handle(), scratch.home());
        injector = new FaultInjector(soakDesktop, descendants);
        resources = new ResourceSamples(runtime.child().handle(), descendants);
    }

    public static void main(String[] arguments) {
        String given = String.join(" ", arguments);
        if (!given.matches("(--minutes [1-9]\\d{0,3})?")) {
            System.err.println("Usage: scripts/soak [--no-build] [--minutes 1..9999]");
            System.exit(2);
        }
        int minutes = given.isEmpty() ? DEFAULT_MINUTES : Integer.parseInt(arguments[1]);
        boolean met;
        try (var scratch = new ScratchUser();
                var site = new ReportingSite()) {
            met = new Soak(scratch).run(site, Duration.ofMinutes(minutes));
        }
        System.exit(met ? 0 : 1);
    }

    private List<Post> posts(ReportingSite site) {
        Path workspace = scratch.workspace();
        Supplier<ToolClient> relay = () -> McpProcess.deskhand(scratch, environment, "--shared");
        Path downloads = workspace.resolve(".deskhand/out/browse/downloads");
        return List.of(
                new Post("typist", new DesktopWorkloads.ByPixels(soakDesktop, 0), http("typist"), 2),
                new Post("rival", new DesktopWorkloads.ByPixels(soakDesktop, 1), relay, 2),
                new Post("elements", new DesktopWorkloads.ByElements(soakDesktop, 2), http("elements"), 2),
                new Post("sandbox", new DesktopWorkloads.InSandbox(), relay, 2),
                new Post("forms", new BrowserWorkloads.Forms(site), relay, 5),
                new Post("captures", new BrowserWorkloads.Captures(site, quota), http("captures"), 5),
                new Post("visitor", new BrowserWorkloads.Visits(site, downloads), relay, 40),
                new Post("hovers", new LspWorkloads.Hovers(workspace.resolve("web")), relay, 2),
                new Post("renames", new LspWorkloads.Renames(workspace.resolve("one.c")), relay, 2),
                new Post("sharer", new LspWorkloads.Renames(workspace.resolve("two.c")), http("sharer"), 2));
    }

    private Supplier<ToolClient> http(String name) {
        return () -> runtime.rest("Deskhand-Caller", name);
    }

    private boolean run(ReportingSite site, Duration length) {
        List<Post> posts = posts(site);
        Deadline end = Deadline.after(length);
        long well;
        try (var threads = Executors.newCachedThreadPool()) {
            var kills = CompletableFuture.runAsync(() -> every(BETWEEN_KILLS, end, injector::strikeNext), threads);
            var samples = CompletableFuture.runAsync(() -> every(BETWEEN_SAMPLES, end, resources::sample), threads);
            List<CompletableFuture<Boolean>> workers = posts.stream()
                    .map(post -> CompletableFuture.supplyAsync(
                            () -> new SoakCaller(post.name(), post.work(), post.connect(), injector, outcomes)
                                    .work(end, Duration.ofSeconds(post.pauseSeconds()), kills),
                            threads))
                    .toList();
            every(Duration.ofMinutes(1), end, () -> System.err.println(outcomes.calls() + " calls; " + resources));
            CompletableFuture.allOf(kills, samples).join();
            well = workers.stream().filter(CompletableFuture::join).count();
        }
        var report = new BenchmarkReport(System.out);
        reportCalls(report, length);
        report.row(
                "Callers that work after the last kill, with their hook",
                "" + well,
                "",
                "",
                "all",
                well == posts.size());
        quota.report(report);
        resources.report(report);
        reportStrays(report);
        return report.allMet();
    }

    private static void every(Duration period, Deadline end, Runnable step) {
        while (end.remaining().compareTo(period) > 0) {
            Deadline.pause(period);
            step.run();
        }
    }

    private void reportCalls(BenchmarkReport report, Duration length) {
        report.note(
                "Calls in " + length.toMinutes() + " minutes", BenchmarkReport.number((double) outcomes.calls()), "");
        report.row(
                "Kills",
                "" + Stream.of(KillTarget.values()).mapToLong(injector::kills).sum(),
                Stream.of(KillTarget.values())
                        .map(killTarget -> killTarget + " " + injector.kills(killTarget))
                        .collect(Collectors.joining(", ")),
                "",
                "each kind",
                Stream.of(KillTarget.values()).allMatch(killTarget -> injector.kills(killTarget) > 0));
        report.note("Successes that their target confirms", count(Outcome.CONFIRMED), "");
        report.note("Input sent just as its target was killed, so unconfirmed", count(Outcome.WITNESS_KILLED), "");
        report.note("Failures after a kill", count(Outcome.EXCUSED_FAILURE), outcomes.excusedCodes());
        none(report, "Other failures, and internal errors", Outcome.UNEXCUSED_FAILURE);
        none(report, "Wrong successes", Outcome.WRONG_SUCCESS);
        none(report, "Lost or doubled replies", Outcome.LOST_REPLY);
    }

    private String count(Outcome outcome) {
        return BenchmarkReport.number((double) outcomes.count(outcome));
    }

    private void none(BenchmarkReport report, String what, Outcome outcome) {
        report.row(what, count(outcome), "", "", "none", outcomes.count(outcome) == 0);
    }

    private void reportStrays(BenchmarkReport report) {
        strays(
                report,
                "Stray processes once the callers have left",
                () -> Stream.concat(descendants.orphans().stream(), unwanted()).toList());
        runtime.close();
        strays(report, "Stray processes once the runtime has ended", descendants::orphans);
        descendants.killAllSeen();
    }

    /** What may stay is one of each: the shell that ends children, the hook process and the workspace's servers. */
    private Stream<ProcessHandle> unwanted() {
        var kinds = new HashSet<String>();
        return descendants.now().stream().filter(process -> {
            Matcher kind = Pattern.compile("^\\S*/sh -c |runner\\.js|clangd|typescript-language-server|tsserver\\.js")
                    .matcher(ScratchUser.commandLineOf(process));
            return !kind.find() || !kinds.add(kind.group());
        });
    }

    private static void strays(BenchmarkReport report, String what, Supplier<List<ProcessHandle>> find) {
        Deadline patience = Deadline.after(TO_WIND_DOWN);
        while (!find.get().isEmpty() && !patience.expired()) {
            Deadline.pause(Duration.ofSeconds(1));
        }
        List<ProcessHandle> strays = find.get();
        strays.forEach(
                stray -> System.err.println("STRAY " + stray + " " + Texts.cut(ScratchUser.commandLineOf(stray), 200)));
        report.row(what, "" + strays.size(), "", "", "none", strays.isEmpty());
    }
}
