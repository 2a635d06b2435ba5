package dev.deskhand.acceptance.lsp;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The language tools in the built product. */
class LanguageToolsIT {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    @Test
    void theFoldersOfAKilledProcessGoAtTheNextStartAndThoseOfALiveOneStay() throws IOException {
        Path temporary = Files.createDirectory(scratch.root().resolve("tmp"));
        ScratchUser.write(scratch.workspace().resolve("a.py"), "answer = 42\n");
        Environment environment = scratch.environment()
                .with(
                        "PATH",
                        SourceTree.nodePrograms() + ":"
                                + scratch.environment().get("PATH").orElseThrow())
                .with("_JAVA_OPTIONS", "-Djava.io.tmpdir=" + temporary);
        Supplier<ChildProcess> started = () -> {
            McpProcess deskhand = McpProcess.deskhand(scratch, environment, "--tools", "lsp");
            deskhand.ok("lsp_document_symbols", "{filePath: 'a.py'}");
            return deskhand.child();
        };
        Supplier<List<Long>> owners =
                () -> Stream.of(requireNonNull(temporary.toFile().list()))
                        .filter(name -> name.startsWith("deskhand-lsp-"))
                        .map(name -> Long.valueOf(name.split("-", -1)[2]))
                        .toList();
        long alive = started.get().handle().pid();
        ChildProcess killed = started.get();
        killed.handle().destroyForcibly();
        killed.exit().join();
        assertThat(owners.get()).containsOnly(alive, killed.handle().pid());

        long next = started.get().handle().pid();

        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(owners.get()).containsOnly(alive, next));
    }

    @Test
    void listingTheToolsLoadsNoProtocolLibraryAndTheServerEndsWithDeskhand() {
        Path loaded = scratch.root().resolve("classes.log");
        ScratchUser.write(scratch.workspace().resolve("é.py"), "answer = 42\n");
        Environment environment = scratch.environment()
                .without("LANG")
                .with(
                        "PATH",
                        SourceTree.nodePrograms() + ":"
                                + scratch.environment().get("PATH").orElseThrow())
                .with("_JAVA_OPTIONS", "-Xlog:class+load:file=" + loaded);

        McpProcess deskhand = McpProcess.deskhand(scratch, environment, "--tools", "lsp");

        assertThat(deskhand.tools()).hasSize(34);
        assertThat(loaded).content().contains("LspFamily").doesNotContain("lsp4j", "gson", "ec4j");

        assertThat(deskhand.ok("lsp_hover", "{filePath: 'é.py', symbol: 'answer'}")
                        .text())
                .contains("answer: Literal[42]");
        assertThat(loaded).content().contains("lsp4j");
        ProcessHandle server = ProcessHandle.of(deskhand.ok("lsp_servers", "{}")
                        .metadata()
                        .at("/servers/0/pid")
                        .asLong())
                .orElseThrow();
        assertThat(deskhand.finish()).isZero();
        assertThat(server.isAlive()).isFalse();
    }
}
