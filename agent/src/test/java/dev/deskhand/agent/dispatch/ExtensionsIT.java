package dev.deskhand.agent.dispatch;

import static dev.deskhand.testkit.TestWaits.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.agent.extension.Category;
import dev.deskhand.agent.extension.Extension;
import dev.deskhand.agent.extension.ExtensionRegistry;
import dev.deskhand.agent.extension.Strategy;
import dev.deskhand.agent.extension.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ExtensionsIT {
    @AutoClose
    private final DispatcherFixture fixture = new DispatcherFixture();

    /** Named in a jar of the user's extensions folder. */
    public static final class FromJava implements Extension {
        @Override
        public void register(Registry registry) {
            registry.topology(
                    "solo", (agents, _) -> List.of(new Topology.Edge(agents.getFirst(), "parent", null, true)));
            registry.strategy("shrug", _ -> new Strategy.Outcome.Abort("Shrug."), Category.SESSION_ERROR);
        }
    }

    @Test
    void aRoleFileAddsAConditionAnObserverAndATopology() {
        fixture.file("more.js", """
                export const handler = (tool, env) => env.fnName === "watch" && env.state.toolsObserved.includes(tool);
                export const handle = (ctx, spec) => (ctx.toolName ? [`${ctx.eventName} ${spec.say} ${ctx.toolOutput}`] : []);
                export const expand = (agents) => agents.map((from, i) => ({ from, to: agents[i + 1] ?? agents[0] }));
                """);
        fixture.file(
                "functions/watch.md",
                "---\ncontinue_until: used(lens)\nobserve: [{on: sighting, say: I saw}]\n---\nWatch.");
        fixture.role("""
                functions: [watch]
                extensions:
                  conditions: [{name: used, module: more.js}]
                  observe_events: [{name: sighting, module: more.js}]
                  graph_topologies: [{name: ring, module: more.js}, {name: lost, module: nowhere.js}]
                """);
        fixture.user("|watch|");
        assertThat(fixture.idle("Nothing yet.")).hasSize(1);
        assertThat(fixture.after("lens", "a whale", false)).isEqualTo("sighting I saw a whale");
        assertThat(fixture.idle("There.")).isEmpty();

        ExtensionRegistry extensions = fixture.profiles.of(fixture.caller).extensions();
        assertThat(extensions.topologies().keySet()).containsExactly("ring");
        assertThat(extensions.topologies().get("ring").expand(List.of("a", "b"), fixture.caller))
                .containsExactly(new Topology.Edge("a", "b", null, false), new Topology.Edge("b", "a", null, false));
    }

    @Test
    void aRoleFileAddsAPatternAndStrategies() {
        fixture.file("quota.js", """
                export const match = (error) =>
                  /quota/.test(error.message ?? error) ? { category: "guard_violation", errorType: "quota", message: "Q" } : null;
                export async function execute({ error, attempt, stepConfig, inject, sessionID, sessionClient }) {
                  if (stepConfig.fails) throw new Error("no");
                  inject(`${error.errorType} ${attempt}`);
                  if (attempt > 0) await sessionClient.prompt(sessionID, { parts: [{ type: "text", text: "Wake up." }] });
                  return { status: "retry", delayMs: 1, reason: "again" };
                }
                """);
        fixture.role("""
                extensions:
                  recovery_patterns: [{name: quota, category: guard_violation, module: quota.js}]
                  recovery_strategies: [{name: wait, module: quota.js, categories: [guard_violation]}]
                hooks:
                  recovery:
                    guard_violation: {chain: [{strategy: wait, config: {fails: true}}, {strategy: wait}]}
                    session_error: {chain: [{strategy: wait}]}
                """);
        assertThat(fixture.after("search", "out of quota", true)).isEqualTo("quota 0");
        assertThat(fixture.fail("out of quota")).containsExactly("prompt [auto-continue recovery] Wake up.");
        assertThat(fixture.fail("Boom")).isEmpty();
    }

    @Test
    void aRoleFileAddsAChannelAndAnEventThatAHookRaises() {
        fixture.file("pager.js", """
                import { appendFileSync } from "node:fs";
                export const create = ({ kind, to }) => ({
                  kind,
                  send: ({ eventType, body }) => appendFileSync("pages", `${to} ${eventType} ${body.split("\\n").at(-1)};`),
                  dispose: () => appendFileSync("pages", "disposed"),
                });
                export function onChatMessage(ctx, { text }) {
                  ctx.notify("undeclared", text);
                  ctx.notify("greeted", text);
                }
                """);
        fixture.role("""
                extensions:
                  notification_channels: [{kind: pager, module: pager.js}]
                  notification_events: [{name: greeted}]
                notifications: {channels: [{kind: pager, to: bridge}]}
                hooks: {custom: [{name: greet, module: pager.js, events: [chat.message]}]}
                """);
        fixture.notifier.addChannels(
                (kind, caller, _) -> fixture.profiles.of(caller).extensions().channel(kind));
        fixture.user("Morning.");
        patiently().until(() -> !fixture.read("pages").isEmpty());
        fixture.node.close();

        assertThat(fixture.read("pages")).isEqualTo("bridge greeted Morning.;disposed");
    }

    @Test
    void aJarAddsThroughServiceLoaderDespiteABrokenNeighbour() throws IOException {
        Path folder = Files.createDirectories(fixture.caller.folders().config().resolve("extensions"));
        try (var jar = new ZipOutputStream(Files.newOutputStream(folder.resolve("mine.jar")))) {
            jar.putNextEntry(new ZipEntry("META-INF/services/" + Extension.class.getName()));
            jar.write(("no.such.Extension\n" + FromJava.class.getName()).getBytes(UTF_8));
        }
        fixture.role("hooks: {recovery: {session_error: {chain: [{strategy: shrug}]}}}");

        assertThat(fixture.fail("Boom")).isEmpty();
        assertThat(fixture.injected()).startsWith("[RECOVERY ABORTED] Shrug.");
        assertThat(fixture.profiles.of(fixture.caller).extensions().topologies().keySet())
                .containsExactly("solo");
    }
}
