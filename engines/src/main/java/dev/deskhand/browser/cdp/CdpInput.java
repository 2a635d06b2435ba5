package dev.deskhand.browser.cdp;

import dev.deskhand.browser.engine.PageInput;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.NamedKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A tab's mouse and keyboard. Events of one device are sent without waiting for each other. */
final class CdpInput {
    private static final String ACTIVITY = "waiting for the page to take the input";

    private final CdpSession session;
    private final Set<NamedKey> heldKeys = EnumSet.noneOf(NamedKey.class);
    private final Set<PageInput.Button> heldButtons = EnumSet.noneOf(PageInput.Button.class);
    private double x;
    private double y;

    CdpInput(CdpSession session) {
        this.session = session;
    }

    void perform(Iterable<PageInput> steps, Deadline deadline) {
        var sent = new ArrayList<PageInput>();
        var unanswered = new ArrayList<CompletableFuture<JsonNode>>();
        deadline.checkCancelled();
        try {
            for (PageInput step : steps) {
                // Keys and the mouse take different ways through the browser, and could overtake each other.
                if (step instanceof PageInput.Pause || (!sent.isEmpty() && isKey(step) != isKey(sent.getLast()))) {
                    unanswered.forEach(answer -> deadline.await(answer, ACTIVITY));
                    unanswered.clear();
                }
                if (step instanceof PageInput.Pause(int millis)) {
                    deadline.sleep(Duration.ofMillis(millis), "holding the pointer");
                } else {
                    unanswered.add(send(step));
                    sent.add(step);
                }
            }
            unanswered.forEach(answer -> deadline.await(answer, ACTIVITY));
        } finally {
            PageInput.releasing(sent).forEach(release -> {
                var _ = send(release);
            });
        }
    }

    private static boolean isKey(PageInput step) {
        return step instanceof PageInput.KeyDown || step instanceof PageInput.KeyUp || step instanceof PageInput.Insert;
    }

    private synchronized CompletableFuture<JsonNode> send(PageInput step) {
        return switch (step) {
            case PageInput.Move move -> {
                x = move.x();
                y = move.y();
                yield mouse("mouseMoved", heldButtons.stream().findFirst().orElse(null), 0);
            }
            case PageInput.Down(PageInput.Button button, int count) -> {
                heldButtons.add(button);
                yield mouse("mousePressed", button, count);
            }
            case PageInput.Up(PageInput.Button button, int count) -> {
                heldButtons.remove(button);
                yield mouse("mouseReleased", button, count);
            }
            case PageInput.Wheel(int deltaX, int deltaY) ->
                session.send(CdpCommand.wheelEvent(x, y, deltaX, deltaY, modifiers()));
            case PageInput.KeyDown(Key key) -> key(key, true);
            case PageInput.KeyUp(Key key) -> key(key, false);
            case PageInput.Insert(String text) -> session.send(CdpCommand.insertText(text));
            case PageInput.Pause _ -> throw new IllegalArgumentException("a pause is not sent");
        };
    }

    private CompletableFuture<JsonNode> mouse(String type, PageInput.@Nullable Button button, int count) {
        String name = button == null ? "none" : button.name().toLowerCase(Locale.ROOT);
        int buttons = heldButtons.stream().mapToInt(held -> 1 << held.ordinal()).sum();
        return session.send(CdpCommand.mouseEvent(type, x, y, name, count, buttons, modifiers()));
    }

    private CompletableFuture<JsonNode> key(Key key, boolean down) {
        if (key instanceof NamedKey named && named.isModifier()) {
            var _ = down ? heldKeys.add(named) : heldKeys.remove(named);
        }
        int held = modifiers();
        return session.send(CdpCommand.keyEvent(WebKey.of(key, (held & WebKey.SHIFT) != 0), down, held));
    }

    private int modifiers() {
        return heldKeys.stream().mapToInt(WebKey::bitOf).reduce(0, (a, b) -> a | b);
    }
}
