package dev.deskhand.acceptance.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.acceptance.hosts.JsonLinesTestProcess;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.StateDatabase;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SharedRuntimeUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestArguments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * Version 0.1.0 left three sessions of Pi in the fixture: {@code stalled} after the first step for a model's error,
 * {@code reminded} once of a failed edit, and {@code spent}, whose chain for empty output had ended.
 */
class ReleasedRecoveryIT {
    private static final Path RELEASED =
            SourceTree.root().resolve("acceptance/src/test/resources/release-0.1.0/recovery");

    private final ScratchUser scratch = new ScratchUser();
    private final SharedRuntimeUser user = new SharedRuntimeUser(scratch, scratch.environment());
    private final UserFolders homes = new UserFolders(scratch.environment());

    @BeforeEach
    void restore() throws IOException {
        scratch.configure(Files.readString(RELEASED.resolve("config.yaml")));
        Files.createDirectories(homes.data());
        Files.copy(RELEASED.resolve("state.db"), new StateDatabase(homes).file());
        // A chain is kept for a day.
        new StateDatabase(homes).update("UPDATE recovery_state SET updated = ?", "" + System.currentTimeMillis());
    }

    @AfterEach
    void end() {
        try (scratch) {
            user.close();
        }
    }

    @Test
    void theTotalsAreWhatItPrinted() throws IOException {
        assertThat(Json.parse(user.run("hook", "--metrics").output()))
                .isEqualTo(Json.parse(Files.readString(RELEASED.resolve("metrics.json"))));
    }

    @Test
    void eachChainGoesOnWhereItStoodAndIsStoredUnderTheSameNames() {
        String launcher = SourceTree.launcher().toString();
        try (var adapter = new JsonLinesTestProcess(scratch.start(scratch.environment(), launcher, "hook", "pi"))) {
            adapter.say(
                    "{id: 'e', method: 'event', params: {type: 'failed', error: 'Boom', session: {id: 'stalled'}}}");
            JsonNode retry = adapter.until("/params/session", "stalled");
            assertThat(retry.at("/params/model").asString("")).isEqualTo("local/spare");
            adapter.say("{id: %s, result: null}", retry.path("id"));
            adapter.until("/id", "e");

            assertThat(injectedAfterFailed(adapter, "reminded", "edit")).contains("[EDIT ERROR]");
            assertThat(injectedAfterFailed(adapter, "reminded", "edit")).contains("edit_error has stopped");
            assertThat(injectedAfterFailed(adapter, "spent", "query")).isEmpty();
        }
        assertThat(new StateDatabase(homes)
                        .find("SELECT state FROM recovery_state WHERE session = 'pi:stalled'")
                        .map(Json::parse))
                .contains(TestArguments.of("""
                        {format: 1, activeChains: {session_error:
                          {chainPosition: 2, attempt: 0, totalAttempts: 2, ended: false, stalled: true}}}"""));
    }

    private static String injectedAfterFailed(JsonLinesTestProcess adapter, String session, String tool) {
        adapter.say(
                "{id: 'a', method: 'event', params: {type: 'after', tool: %s, failed: true, session: {id: %s}}}",
                tool, session);
        adapter.until("/id", "a");
        adapter.say("{id: 's', method: 'event', params: {type: 'system', parts: [], session: {id: %s}}}", session);
        return adapter.until("/id", "s").required("result").at("/system/0").asString("");
    }
}
