package dev.deskhand.bench.soak;

import dev.deskhand.testkit.ToolClient;
import java.util.Set;

/** What one caller does over and over. */
interface SoakWorkload {
    /** The processes whose death may fail a call. */
    Set<KillTarget> needs();

    /** One round. The token is new each time, so nothing left from another round or caller can pass a check. */
    void round(SoakCaller worker, String token);

    /** Closes what an HTTP caller has open, since it cannot hang up. */
    default void tidy(ToolClient client) {}
}
