package dev.deskhand.agent.notification;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.agent.channel.Channel;
import dev.deskhand.agent.role.RoleRegistry;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.config.WorkspaceTrust;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class NotifierTest {
    private final List<JsonNode> heard = new CopyOnWriteArrayList<>();
    private final List<String> ears = new CopyOnWriteArrayList<>();
    private volatile Instant now = Instant.parse("2026-05-04T15:00:00Z");

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final RoleRegistry roles = new RoleRegistry();

    @AutoClose
    private final Notifier notifier = new Notifier(roles, scratch.children(), () -> now);

    private Environment environment = scratch.environment();

    NotifierTest() {
        Channel ear = (config, message, _) -> {
            if (config.has("token")) {
                throw new IllegalStateException(
                        "refused " + config.path("token").asString() + " at https://h/s3cr3t");
            }
            ears.add(config.path("id").asString(""));
            heard.add(message);
        };
        notifier.addChannels((kind, _, _) -> Optional.of(ear).filter(_ -> kind.equals("ear")));
    }

    private Caller caller() {
        return Caller.of("c", scratch.workspace(), environment);
    }

    private Path rolebox(String yaml) {
        Path file = ScratchUser.write(scratch.home().resolve("notify.yaml"), yaml);
        environment = environment.with("ROLEBOX_NOTIFICATIONS_CONFIG", file.toString());
        return file;
    }

    private void role(String id, String yaml) {
        ScratchUser.write(
                caller().folders().config().resolve("roles/" + id + "/role.yaml"), "name: Mate\nprompt: p\n" + yaml);
    }

    /** The ids of the channels that heard it, or why none did. */
    private String send(Notification notification) {
        ears.clear();
        return notifier.send(caller(), notification).join() instanceof NotificationOutcome.Withheld(String why)
                ? why
                : String.join(" ", ears.stream().sorted().toList());
    }

    private String send(String event) {
        return send(Notification.of(event, "s"));
    }

    private void pass(long millis) {
        now = now.plusMillis(millis);
    }

    @Test
    void anEditThatBreaksTheFileLeavesItsLastGoodChannelsUntilItIsGone() throws IOException {
        Path file = rolebox("throttle: {windowMs: 0}\nchannels: [{kind: ear, id: desk}]");
        assertThat(send("error")).isEqualTo("desk");
        rolebox("channels: [");
        assertThat(send("error")).isEqualTo("desk");
        Files.delete(file);
        assertThat(send("error")).contains("no channel");
    }

    @Test
    void aBuiltInKindMayHaveCapitals() {
        rolebox("channels: [{kind: File, path: notices.jsonl}]");
        send("error");
        assertThat(scratch.workspace().resolve("notices.jsonl")).content().contains("Rolebox · error");
        assertThat(notifier.diagnose(caller())).allMatch(finding -> finding.level() == DoctorFinding.Level.OK);
    }

    @Test
    void roleboxsGlobalFileDoesWhatItSays() {
        rolebox("""
                enabled: true
                mainSessionOnly: true
                idleDelayMs: 20
                channels:
                  - kind: ear
                    id: desk
                    enabled: true
                  - kind: ear
                    id: off
                    enabled: "false"
                events:
                  approval_pending:
                    enabled: true
                  idle:
                    enabled: false
                quietHours:
                  enabled: true
                  timezone: America/Halifax
                  ranges:
                    - start: "21:30"
                      end: "06:15"
                throttle:
                  windowMs: 9000
                  maxPerWindow: "2"
                """);
        assertThat(notifier.diagnose(caller())).map(DoctorFinding::level).containsExactly(DoctorFinding.Level.OK);
        assertThat(send(Notification.of("approval_pending", "s")
                        .with("graph_id", "g")
                        .with("node_id", "n")))
                .isEqualTo("desk");
        assertThat(heard.getFirst()).isEqualTo(TestArguments.of("""
                {title: 'Rolebox · approval_pending g/n', body: 's', sessionId: 's', eventType: 'approval_pending',
                 timestamp: '2026-05-04T15:00:00.000Z'}"""));
        assertThat(send("idle")).isEqualTo("the event is switched off");
        assertThat(send(Notification.of("error", "kid").inChild(true))).contains("mainSessionOnly");
        assertThat(send("error")).isEqualTo("desk");
        pass(1000);
        assertThat(send("error")).isEqualTo("desk");
        pass(1000);
        assertThat(send("error")).contains("throttle");
        assertThat(send(Notification.of("error", "another"))).isEqualTo("desk");
        now = Instant.parse("2026-05-05T06:14:00-03:00");
        assertThat(send("error")).contains("quiet");
        pass(60_000);
        assertThat(send("error")).isEqualTo("desk");
    }

    @Test
    void everyEventAndACustomOneIsSent() {
        scratch.configure("notifications: {idleDelayMs: 0, channels: [{kind: ear}]}");
        Notification.EVENTS.forEach(this::send);
        send("deployed");
        assertThat(heard)
                .map(message -> message.path("eventType").asString())
                .startsWith(Notification.EVENTS.toArray(String[]::new))
                .endsWith("deployed");
        assertThat(heard.getLast().path("title").asString()).isEqualTo("Deskhand · deployed");
    }

    @Test
    void anEventHasItsOwnChannelsThrottleAndQuietHours() {
        rolebox("""
                channels: [{kind: ear, id: desk}]
                quietHours: {enabled: true, ranges: [{start: "0:00", end: "0:00"}]}
                throttle: {perEventType: {error: {windowMs: 60000, maxPerWindow: 0}, deployed: {windowMs: 60000}}}
                events:
                  error: {quietHoursOverride: {enabled: false}, channels: []}
                  deployed:
                    channels: [{kind: ear, id: phone}, {kind: ear, id: team}]
                    quietHoursOverride: {enabled: false}
                    throttle: {windowMs: 0}
                """);
        assertThat(send("permission")).contains("quiet");
        assertThat(List.of(send("error"), send("deployed"), send("deployed")))
                .containsExactly("desk", "phone team", "phone team");
        pass(59_999);
        assertThat(send("error")).contains("throttle");
    }

    @Test
    void templatesAreFilledOnceAndCutToSize() {
        role("mate", "");
        rolebox("""
                channels: [{kind: ear}]
                events:
                  error:
                    titleTemplate: "{role_name}/{agent} {nonsense} [{last_user_message}] {session_title}"
                    messageTemplate: "{last_assistant_message}"
                """);
        send(Notification.of("error", "s")
                .by("mate")
                .with("session_title", "$1 {session_id} {env:HOME}")
                .with("last_assistant_message", "😀".repeat(5000)));
        assertThat(heard.getFirst().path("title").asString())
                .isEqualTo("Mate/mate {nonsense} [] $1 {session_id} {env:HOME}");
        assertThat(heard.getFirst().path("body").asString()).isEqualTo("😀".repeat(3999) + "…");
    }

    @Test
    void aQuestionToolSendsItsQuestion() {
        rolebox("{channels: [{kind: ear}], questionToolNames: [poll]}");
        JsonNode arguments = TestArguments.of("{questions: [{question: 'Which one?'}]}");
        Notification session = Notification.of("", "s").with("session_title", "Release");
        notifier.beforeTool(caller(), session, "question", arguments).join();
        notifier.beforeTool(caller(), session, "poll", arguments).join();
        assertThat(heard).map(message -> message.path("body").asString()).containsExactly("Release\n\nWhich one?");
    }

    @Test
    void aSessionThatGoesOnIsNotAnnouncedAsIdle() {
        rolebox("{channels: [{kind: ear}], idleDelayMs: 600000}");
        var waiting = notifier.send(caller(), Notification.of("idle", "s"));
        assertThat(waiting).isNotDone();
        notifier.resumed(caller(), "s");
        assertThat(waiting).isCompletedWithValue(new NotificationOutcome.Withheld("the session did not stay idle"));

        rolebox("{channels: [{kind: ear, id: desk}], idleDelayMs: 10}");
        assertThat(send("idle")).isEqualTo("desk");
        pass(5000);
        assertThat(send("idle")).isEqualTo("desk");
    }

    @Test
    void eachLayerReplacesKeysAndMergesEvents() {
        rolebox("{channels: [{kind: ear, id: old}], events: {error: {enabled: false}, permission: {enabled: false}}}");
        scratch.configure("notifications: {channels: [{kind: ear, id: '{env:LANG}'}], throttle: {windowMs: 0}}");
        role("mate", """
                notifications:
                  channels: [{kind: ear, id: mate}]
                  events: {error: {titleTemplate: Oops}}
                subagents:
                  - {name: Quiet, prompt: p, notifications: {enabled: false}}
                  - {name: Quieter, prompt: p}
                """);
        assertThat(List.of(send("question"), send("error"))).containsExactly("C.UTF-8", "the event is switched off");
        assertThat(send(Notification.of("error", "s").by("mate"))).isEqualTo("mate");
        assertThat(send(Notification.of("permission", "s").by("mate"))).contains("switched off");
        assertThat(send(Notification.of("error", "s").by("mate--quieter"))).isEqualTo("mate");
        assertThat(send(Notification.of("error", "s").by("mate--quiet"))).contains("switched off");
    }

    @ParameterizedTest
    @ValueSource(strings = {"false", "0"})
    void theVariableSwitchesOffAllButARoleThatInsists(String value) {
        scratch.configure("notifications: {enabled: true, channels: [{kind: ear, id: desk}]}");
        role("mate", "notifications: {enabled: true}");
        environment = environment.with("ROLEBOX_NOTIFICATIONS_ENABLED", value);
        assertThat(send("error")).isEqualTo("notifications are switched off");
        assertThat(send(Notification.of("error", "s").by("mate"))).isEqualTo("desk");
    }

    @ParameterizedTest
    @ValueSource(strings = {".deskhand/config.json", "rolebox/mate/role.yaml", "notify.yaml"})
    void aProjectCanOnlySwitchThingsOffUntilItIsTrusted(String file) {
        scratch.configure("notifications: {throttle: {windowMs: 0}}");
        ScratchUser.write(scratch.workspace().resolve(file), """
                {"name": "M", "prompt": "p", "notifications":
                 {"channels": [{"kind": "ear", "id": "{env:LANG}"}], "events": {"error": {"enabled": false}}}}""");
        environment = environment.with("ROLEBOX_NOTIFICATIONS_CONFIG", "notify.yaml");
        assertThat(send(Notification.of("question", "s").by("mate"))).contains("no channel");
        assertThat(send(Notification.of("error", "s").by("mate"))).contains("switched off");

        var trust = new WorkspaceTrust(caller().folders());
        trust.grant(scratch.workspace(), null, new Config(scratch.workspace(), caller().folders()).projectRequests());
        roles.of(caller()).requests().forEach(request -> request.grant(trust));
        Notifier.trustRequest(caller()).ifPresent(request -> request.grant(trust));
        patiently().until(() -> send(Notification.of("question", "s").by("mate")), "C.UTF-8"::equals);
    }

    @Test
    void aFailingChannelCostsOnlyItselfAndGivesNoSecretAway() {
        rolebox("channels: [{kind: ear, token: hunter2-key}, {kind: pigeon}, {kind: ear, id: desk}]");
        var sent = (NotificationOutcome.Sent)
                notifier.send(caller(), Notification.of("error", "s")).join();
        assertThat(sent.deliveries())
                .map(delivery -> delivery.failure().orElse("ok"))
                .containsExactly(
                        "java.lang.IllegalStateException: refused [hidden] at [address]",
                        "no channel is of that kind; write one of custom_command, file, log, sound, system_toast, webhook",
                        "ok");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            idleDelayMs: soon                                     | write it like 1
            chanels: []                                           | write channels
            channels: [system_toast]                              | - kind: system_toast
            channels: [{kind: webhok}]                            | write webhook
            channels: [{kind: webhook}]                           | add it
            channels: [{kind: webhook, url: hunter2}]             | write it in full
            channels: [{kind: webhook, url: "{env:HOOK}"}]        | set it
            channels: [{kind: file, path: a, pth: b}]             | write path
            channels: [{kind: log, level: loud}]                  | info, debug
            channels: [{kind: sound, soundPath: none.wav}]        | leave it out
            events: {idel: {enabled: false}}                      | write idle
            quietHours: {ranges: [{start: "1:00", end: "2:00"}]}  | enabled: true
            """)
    void theDoctorNamesFileLineAndCure(String line, String cure) {
        Path file = rolebox("enabled: true\n" + line);
        assertThat(notifier.diagnose(caller()))
                .filteredOn(finding -> finding.level() != DoctorFinding.Level.OK)
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.subject()).isEqualTo(file + " line 2");
                    assertThat(finding.cure()).contains(cure);
                    assertThat(finding.toString()).doesNotContain("hunter2");
                });
    }
}
