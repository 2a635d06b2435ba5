package dev.deskhand.lsp.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class RustDialectTest {
    private final RustDialect dialect = new RustDialect();
    private final ServerActivity activity = new ServerActivity();

    @Test
    void theCheckOfOneSaveEndsTheWait() {
        dialect.expectCheck(activity);
        assertThat(awaitedAfterACheck()).isEmpty();
    }

    @Test
    void aCheckThatMayPredateTheLastSaveDoesNot() {
        dialect.expectCheck(activity);
        dialect.expectCheck(activity);
        assertThat(awaitedAfterACheck()).contains("cargo check");
        assertThat(awaitedAfterACheck()).isEmpty();
    }

    private Optional<String> awaitedAfterACheck() {
        dialect.onProgressBegin("rust-analyzer/flycheck/0", "cargo check", activity);
        activity.end("rust-analyzer/flycheck/0");
        return activity.holding(ServerReadiness.CHECKED);
    }
}
