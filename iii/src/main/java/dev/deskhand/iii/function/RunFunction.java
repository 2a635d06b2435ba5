package dev.deskhand.iii.function;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.CallClient;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.run.GoalReport;
import dev.deskhand.desktop.run.ProgramView;
import dev.deskhand.desktop.run.TreeListing;
import dev.deskhand.iii.bus.TraceContext;
import dev.deskhand.iii.judge.BusJudges;
import dev.deskhand.iii.session.BusSession;
import dev.deskhand.iii.session.BusSessions;
import dev.deskhand.iii.settings.BusSettings;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** {@code computer::run}, which is {@code computer_run} with the bus's judge, tree and refs. */
record RunFunction(BusSessions sessions, BusTools tools, BusJudges judges, Supplier<BusSettings> settings) {
    private static final String ID = "computer::run";

    record Run(
            @Inline SessionRequest of,

            @Arg(value = "What the program should show at the end", verbatim = true)
            String goal,

            @Arg(value = "Exact name of the program; or give app_pid", verbatim = true) @Nullable
            String appName,

            @Arg(min = 0, max = BusRequestReader.UINT) @Nullable
            Long appPid,

            @Arg(value = "Texts to type, by field label", orElse = "{}", verbatim = true)
            Map<String, String> inputs,

            @Arg(value = "At most 60", min = 0, orElse = "10")
            long maxSteps,

            @Arg(value = "At most 240000", min = 0, orElse = "60000")
            long timeoutMs) {}

    /** Any gesture on the real desktop since the run began disturbs it. */
    private record BusView(BusSession session, BooleanSupplier disturbed) implements ProgramView {
        @Override
        public TreeListing read(ElementScope program, Deadline deadline) {
            TreeQuery query =
                    TreeQuery.of(program).withOffscreen(true).limitedTo(TreeScope.MOST_NODES, TreeScope.USUAL_DEPTH);
            ElementTree tree =
                    session.asAccessibilityCall(() -> session.elements().read(query, deadline));
            return session.refs().replace(BusListings.outline(tree), null, disturbed);
        }

        @Override
        public Optional<String> disturbance() {
            return disturbed.getAsBoolean()
                    ? Optional.of("someone else used the pointer or the keys")
                    : Optional.empty();
        }
    }

    void offerAt(ComputerFunctions functions) {
        functions.offer(ID, Run.class, BusErrorMapping.ELEMENTS, (run, trace) -> {
            new TreeScope(run.appPid, run.appName, null, null, null).check();
            BusSession session = sessions.named(run.of.sessionId());
            return session.asOnlyRun(() -> run(run, session, trace))
                    .facts(failure -> BusErrorMapping.ELEMENTS.of(failure).line());
        });
    }

    private GoalReport run(Run run, BusSession session, TraceContext trace) {
        ObjectNode arguments = BusTools.on(session)
                .put("goal", run.goal)
                .put("app_name", run.appName)
                .put("app_pid", run.appPid)
                .put("max_steps", run.maxSteps)
                .put("timeout_ms", run.timeoutMs)
                .set("inputs", Json.tree(run.inputs));
        String provider = settings.get().values().path("judge_provider").asString("");
        CallClient client = CallClient.hearing((step, most, action) -> sessions.announceActivity(
                        session, ID, Map.of("step", (int) step, "max_steps", (int) most, "action", action)))
                .with(BusTools.options(
                        session,
                        judges.of(trace, provider.strip()),
                        new BusView(session, session.gestures().watch())));
        sessions.announceActivity(session, ID, Map.of());
        // A stop lets calls that are under way finish, and a run could go on for minutes.
        var stopped = new Cancellation();
        try (var _ = stopped.follow(session.session().stopping())) {
            return BusTools.valueOf(tools.call("computer_run", arguments, client, stopped), GoalReport.class);
        }
    }
}
