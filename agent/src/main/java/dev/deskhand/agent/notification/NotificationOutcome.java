package dev.deskhand.agent.notification;

import java.util.List;
import java.util.Optional;

/** What became of a notification. */
public sealed interface NotificationOutcome {
    /** No channel was tried. */
    record Withheld(String why) implements NotificationOutcome {}

    record Sent(List<Delivery> deliveries) implements NotificationOutcome {}

    /**
     * One channel's attempt.
     *
     * @param place the file and line of its entry
     * @param failure why it did not deliver, with no credential in it
     */
    record Delivery(String kind, String place, Optional<String> failure) {}
}
