package dev.deskhand.agent.role;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.tool.CallClient;
import dev.deskhand.core.tool.Progress;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolFamily;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.testkit.ScratchUser;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RoleGuardTest {
    record Nothing() {}

    private final List<String> ran = new CopyOnWriteArrayList<>();

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final ToolFamily family = new ToolFamily() {
        @Override
        public String name() {
            return "t";
        }

        @Override
        public List<Tool<?>> tools() {
            return List.of(
                    noting("t_read"),
                    noting("t_write"),
                    Tool.of("t_steps", Tool.Effect.CHANGES, "Calls both.", Nothing.class, (_, call) -> {
                        call.tools().runStep("t_read", Json.object(), call);
                        return call.tools().runStep("rb_t_write", Json.object(), call);
                    }));
        }
    };

    @AutoClose
    private final Toolbox toolbox = new Toolbox(
            List.of(family),
            List.of(new RoleGuard(
                    new RoleRegistry(), call -> call.meta().path("threadId").stringValueOpt())));

    private Tool<Nothing> noting(String name) {
        return Tool.of(name, Tool.Effect.CHANGES, "Notes.", Nothing.class, (_, _) -> {
            ran.add(name);
            return Result.of("done");
        });
    }

    private void role(String id, String rest) {
        ScratchUser.write(scratch.workspace().resolve("rolebox/" + id + "/role.yaml"), "name: R\nprompt: p\n" + rest);
    }

    private List<String> stepsThatRun(ToolConnection connection, String thread) {
        ran.clear();
        var client = new CallClient(Progress.IGNORED, Json.object().put("threadId", thread), Optional.empty());
        connection.submit("t_steps", Json.object(), new Cancellation(), client).join();
        return ran;
    }

    @Test
    void aSingleCallAndItsStepsAreHeldToTheirOwnRoleAndTheCallers() {
        role("free", "");
        role("reader", "tools: {t_write: false}");
        role("writer", "tools: {t_read: false}");
        ToolConnection plain = toolbox.connect(scratch.caller("a"));
        assertThat(stepsThatRun(plain, "reader")).containsExactly("t_read");
        assertThat(stepsThatRun(plain, "free")).containsExactly("t_read", "t_write");
        assertThat(stepsThatRun(plain, "unknown")).isEmpty();
        ToolConnection writer = toolbox.connect(scratch.caller("b").actingAs("writer"));
        assertThat(stepsThatRun(writer, "free")).containsExactly("t_write");
        assertThat(stepsThatRun(writer, "reader")).isEmpty();
    }

    @Test
    void aCallerIsWarnedOfTheMistakesInItsOwnRole() {
        role("one", "permision: {deny: [t_write]}");
        role("one-more", "skills: [none]");
        assertThat(toolbox.connect(scratch.caller("a").actingAs("one"))
                        .catalogue()
                        .notices())
                .singleElement()
                .asString()
                .contains("one/role.yaml line 3", "write permission");
    }
}
