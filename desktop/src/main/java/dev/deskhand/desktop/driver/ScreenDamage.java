package dev.deskhand.desktop.driver;

import dev.deskhand.core.time.Deadline;
import java.util.concurrent.CompletableFuture;

/** Tells when the screen is drawn on. It costs nothing until it is first asked. */
public interface ScreenDamage {
    /** Completes at the first drawing after this call returns, or when the display is lost. */
    CompletableFuture<?> next(Deadline deadline);
}
