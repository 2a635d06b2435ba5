package dev.deskhand.acceptance.role;

import static dev.deskhand.testkit.TestWaits.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.app.api.Deskhand;
import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.flows.file.Flow;
import dev.deskhand.flows.file.FlowReader;
import dev.deskhand.flows.replay.FlowReplay;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.RuntimeProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RolesIT {
    private static final String ROLE = """
            name: Auditor
            prompt: Only look.
            tools:
              computer_*: false
              computer_sessions: true
              lsp_format_document: false
              lsp_format_range: false
              lsp_execute_code_action: false
            subagents:
              - {name: Clerk, prompt: Take notes.}
            """;

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final Environment environment = scratch.environment();
    private final Path role = ScratchUser.write(scratch.workspace().resolve("rolebox/auditor/role.yaml"), ROLE);

    private static void assertHeldToTheRole(ToolClient client) {
        client.ok("computer_sessions", "{}");
        client.ok("rb_computer_sessions", "{}");
        assertThat(client.call("computer_start", "{image: 'desktop'}")
                        .failedWith("policy_denied")
                        .text())
                .contains("role.yaml line 4");
        for (String tool : new String[] {"lsp_format_document", "rb_lsp_format_range", "lsp_execute_code_action"}) {
            client.call(tool, "{}").failedWith("policy_denied");
            ToolReply batch = client.call("batch", "{steps: [{tool: 'computer_sessions'}, {tool: %s}]}", tool);
            assertThat(batch.failedWith("policy_denied").number("completed")).isEqualTo(1);
        }
    }

    @Test
    void mcpGivesTheRolesPromptAndFollowsItsPolicy() {
        String launcher = SourceTree.launcher().toString();
        try (var server = new McpProcess(scratch.start(environment, launcher, "mcp", "--role", "auditor"))) {
            assertThat(server.initialize().path("instructions").asString())
                    .contains("Only look.", "deskhand--auditor--clerk");
            assertHeldToTheRole(server);
            assertThat(server.tools()
                            .valueStream()
                            .map(tool -> tool.path("name").asString()))
                    .contains("lsp_format_range");
            server.call("batch", "{steps: [{tool: 'rb_batch', args: {steps: [{tool: 'computer_sessions'}]}}]}")
                    .failedWith("invalid_arguments");

            ScratchUser.write(role, ROLE + "tools: again");
            patiently().until(() -> !server.call("computer_sessions", "{}").ok());
            assertThat(server.call("computer_sessions", "{}")
                            .failedWith("policy_denied")
                            .text())
                    .contains("line 11", "written twice");
        }
    }

    @Test
    void eachCallerOfTheSharedRuntimeHasItsOwnRole() {
        try (var runtime = new RuntimeProcess(scratch, environment, "--role", "auditor");
                var clerk = McpProcess.deskhand(scratch, environment, "--shared", "--role", "auditor--clerk");
                var lost = McpProcess.deskhand(scratch, environment, "--shared", "--role=auditer");
                var free = McpProcess.deskhand(scratch, environment, "--shared")) {
            assertHeldToTheRole(runtime.rest());
            assertHeldToTheRole(runtime.rest("Deskhand-Caller", "another"));
            assertHeldToTheRole(clerk);
            assertThat(lost.call("computer_sessions", "{}")
                            .failedWith("policy_denied")
                            .text())
                    .contains("the nearest is auditor");
            patiently().until(() -> lost.child().lastErrors(5).contains("every call will be refused"));
            free.call("lsp_format_range", "{}").failedWith("invalid_arguments");
            assertThat(scratch.deskhand(environment, "call", "lsp_format_range", "--role", "auditor")
                            .errors())
                    .contains("policy_denied");
        }
    }

    @Test
    void theJavaApiTakesARole() {
        try (Deskhand tools = Deskhand.builder()
                .workspace(scratch.workspace())
                .environment(environment.variables())
                .role("auditor")
                .open()) {
            ToolReply.of(tools.call("lsp_format_range", Map.of())).failedWith("policy_denied");
            ToolReply.of(tools.call("computer_sessions", Map.of())).succeeded();
        }
    }

    @Test
    void aFlowStopsAtTheFirstStepThatItsRoleDenies() {
        Flow flow = FlowReader.parse("flow.yaml", """
                version: 1
                steps:
                  - computer_sessions: {}
                  - computer_start: {image: desktop}
                """);
        try (var product = new AssembledProduct()) {
            ToolConnection auditor =
                    product.toolbox().connect(scratch.caller("flow").actingAs("auditor"));
            assertThat(new FlowReplay(flow, Map.of(), auditor, Duration.ofSeconds(5)).run(_ -> {}))
                    .get()
                    .extracting(FlowReplay.FailedStep::number, FlowReplay.FailedStep::code)
                    .containsExactly(2, Code.POLICY_DENIED);
        }
    }

    @ParameterizedTest
    @CsvSource({"mcp --shared, 2", "hook codex, 1", "install pi, 2"})
    void aBlankRoleIsRefusedRatherThanTakenForNone(String command, int code) {
        ScratchUser.Ran ran = scratch.deskhand(environment, (command + " --role ").split(" ", -1));

        assertThat(ran.code()).isEqualTo(code);
        assertThat(ran.errors()).contains("blank");
    }

    @Test
    void theCheckOfRolesNamesAHookWhoseModuleIsMissing() {
        ScratchUser.write(scratch.home().resolve(".config/deskhand/roles/hooked/role.yaml"), """
                name: Hooked
                prompt: Work.
                hooks: {custom: [{name: lost, module: absent.js, events: [chat.message]}]}
                """);

        ScratchUser.Ran doctor = scratch.deskhand(environment, "doctor", "--roles");

        assertThat(doctor.output()).contains("role.yaml line 3", "absent.js");
    }

    @Test
    void aProjectsChannelsWorkOnceTheDoctorsCureIsFollowed() throws IOException {
        ScratchUser.write(role, ROLE + """
                skills: [missing]
                notifications:
                  channels:
                    - {kind: file, path: "{env:JOURNAL}"}
                    - {kind: log, level: info}
                    - {kind: custom_command, command: 'printf %s "$NOTICE_TITLE" >title'}
                """);
        Environment variables = environment.with("JOURNAL", "hunter2.jsonl").without("LANG");
        ScratchUser.Ran doctor = scratch.deskhand(variables, "doctor", "--roles");
        assertThat(doctor.code()).isEqualTo(1);
        assertThat(doctor.output())
                .contains("1 sub-agent", "broken  " + role + " line 11: there is no skill")
                .contains("To mend it: run `deskhand trust`");
        String[] notify = {"notify", "shipped", "--message", "Version 2", "--role", "auditor"};
        assertThat(scratch.deskhand(variables, notify).output()).startsWith("Not sent");

        assertThat(scratch.deskhand(variables, "trust").code()).isEqualTo(1);
        assertThat(scratch.deskhand(variables, "trust", "--yes").output())
                .contains("custom_command", "JOURNAL")
                .doesNotContain("hunter2");
        ScratchUser.Ran sent = scratch.deskhand(variables, notify);
        assertThat(sent.code()).as(sent.output()).isZero();
        assertThat(sent.errors()).contains("INFO notice - [shipped] Deskhand · shipped");
        assertThat(scratch.workspace().resolve("title")).content(UTF_8).isEqualTo("Deskhand · shipped");
        assertThat(Json.parse(Files.readString(scratch.workspace().resolve("hunter2.jsonl")))
                        .path("roleName")
                        .asString())
                .isEqualTo("Auditor");
    }
}
