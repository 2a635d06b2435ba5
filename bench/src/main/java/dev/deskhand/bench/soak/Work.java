package dev.deskhand.bench.soak;

import dev.deskhand.testkit.Client;
import java.util.Set;

/** What one caller does over and over. */
interface Work {
    /** The processes whose death may fail a call. */
    Set<Victim> needs();

    /** One round. The token is new each time, so nothing left from another round or caller can pass a check. */
    void round(Worker worker, String token);

    /** Closes what an HTTP caller has open, since it cannot hang up. */
    default void tidy(Client client) {}
}
