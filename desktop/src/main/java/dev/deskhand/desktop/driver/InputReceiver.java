package dev.deskhand.desktop.driver;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** Checks that the program which an action is meant for would really get it. */
record InputReceiver(InputAction action, Windows windows, Deadline deadline) {
    /** The ways in which a desktop says that it knows nothing of windows. */
    static final Set<Code> NO_WINDOWS = Set.of(Code.NOT_SUPPORTED, Code.UNSUPPORTED_SESSION);

    /** A menu that is closing, or a window manager that handles a shortcut, lets go within this time. */
    private static final Duration BRIEF_GRAB = Duration.ofMillis(400);

    private static final Duration LOOK_AGAIN = Duration.ofMillis(20);

    /** Throws if that program does not answer, or if something else would take the input. */
    boolean check() {
        Gesture gesture = action.gesture();
        if (gesture instanceof Gesture.Move) {
            return true;
        }
        boolean keys = gesture.points().isEmpty() && !(gesture instanceof Gesture.Scroll);
        Long receiver = keys ? action.window() : contentUnderPointer().orElse(null);
        if (keys || receiver != null) {
            Duration patience = deadline.remaining().multipliedBy(4).dividedBy(5);
            ProgramStatus status = windows.awaitProgram(receiver, Duration.ZERO, patience, deadline);
            if (status.unresponsive().isPresent()) {
                throw ProgramStatus.notResponding(status.unresponsive().get(), ", so nothing was sent");
            }
            // With no window named, a key or a click may well be meant for the menu, or to close it.
            if (status.window() != null && (action.window() != null || gesture instanceof Gesture.Type)) {
                requireNoGrab(status.window().id(), keys);
            }
        }
        return true;
    }

    /** Nothing over a menu, or over a title bar, which works also when the program does not. */
    private Optional<Long> contentUnderPointer() {
        return action.gesture().points().stream()
                .findFirst()
                .flatMap(point -> windows.at(point, deadline)
                        .filter(id -> Failure.tolerating(Set.of(Code.NO_SUCH_WINDOW), () -> windows.get(id, deadline))
                                .filter(window -> window.bounds().contains(point))
                                .isPresent()));
    }

    private void requireNoGrab(long receiver, boolean keys) {
        boolean textForWindow = action.window() != null && action.gesture() instanceof Gesture.Type;
        Deadline patience = deadline.within(BRIEF_GRAB);
        while (true) {
            Optional<InputGrab> obstacle = windows.grab(deadline)
                    .filter(grab -> keys ? grab.keys() : grab.clicks())
                    .filter(grab -> !grab.isHeldByOwnerOf(receiver) || (grab.menu() && textForWindow));
            if (obstacle.isEmpty()) {
                return;
            } else if (patience.expired()) {
                throw obstacle.get().refusal(keys);
            }
            patience.idle(LOOK_AGAIN);
        }
    }
}
