package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.ui.keys.KeyChord;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** For a desktop that hears a chord whichever program has the keyboard. */
public interface HotkeyContract extends CapabilityContract {
    @Test
    default void theHotkeyIsHeard() {
        var heard = new CompletableFuture<Boolean>();
        try (var _ = desktop().hotkey(KeyChord.parse(List.of(hotkey())), () -> heard.complete(true), soon())) {
            pressHotkey();
            assertThat(soon().completes(heard)).isTrue();
        }
    }

    default String hotkey() {
        return "ctrl+f7";
    }

    default void pressHotkey() {
        hands().press(hotkey());
    }
}
