package dev.deskhand.browser.bidi;

import dev.deskhand.browser.bidi.BidiCommand.World;
import dev.deskhand.browser.engine.PageInput;
import dev.deskhand.browser.engine.PageScripts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.keys.Key;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A tab's mouse and keyboard. Steps of one device go out together, which is also what makes two presses a double click. */
final class BidiInput {
    private static final int DEEPEST_FRAME = 20;

    private record Stroke(String device, Map<String, ?> action) {}

    private final BidiConnection connection;
    private final String context;
    private volatile PageInput.Move pointer = new PageInput.Move(0, 0);

    BidiInput(BidiConnection connection, String context) {
        this.connection = connection;
        this.context = context;
    }

    void perform(Iterable<PageInput> steps, Deadline deadline) {
        var sent = new ArrayList<PageInput>();
        var waiting = new ArrayList<PageInput>();
        boolean draggable = false;
        try {
            for (PageInput step : steps) {
                if (step instanceof PageInput.Pause(int millis)) {
                    flush(waiting, sent, deadline);
                    deadline.sleep(Duration.ofMillis(millis), "holding the pointer");
                } else if (step instanceof PageInput.Insert(String text)) {
                    flush(waiting, sent, deadline);
                    insert(text, deadline);
                } else {
                    if (!waiting.isEmpty() && !strokeOf(step).device.equals(strokeOf(waiting.getLast()).device)) {
                        flush(waiting, sent, deadline);
                    }
                    if (step instanceof PageInput.Move && !draggable && holdsButton(sent, waiting)) {
                        draggable = true;
                        connection.call(
                                BidiCommand.callFunction(context, World.PAGE, PageScripts.DRAG_AND_DROP, List.of()),
                                deadline);
                    }
                    waiting.add(step);
                }
            }
            flush(waiting, sent, deadline);
        } finally {
            PageInput.releasing(sent).forEach(release -> connection.tell(commandOf(List.of(release))));
        }
    }

    private static boolean holdsButton(List<PageInput> sent, List<PageInput> waiting) {
        return PageInput.releasing(
                        Stream.concat(sent.stream(), waiting.stream()).toList())
                .stream()
                .anyMatch(PageInput.Up.class::isInstance);
    }

    private void flush(List<PageInput> waiting, List<PageInput> sent, Deadline deadline) {
        if (!waiting.isEmpty()) {
            deadline.checkCancelled();
            BidiCommand command = commandOf(waiting);
            sent.addAll(waiting);
            waiting.stream().filter(PageInput.Move.class::isInstance).forEach(move -> pointer = (PageInput.Move) move);
            waiting.clear();
            deadline.await(connection.send(command), "waiting for the page to take the input");
        }
    }

    private BidiCommand commandOf(List<PageInput> steps) {
        List<Stroke> strokes = steps.stream().map(this::strokeOf).toList();
        return BidiCommand.performActions(
                context,
                strokes.getFirst().device,
                strokes.stream().<Map<String, ?>>map(Stroke::action).toList());
    }

    private Stroke strokeOf(PageInput step) {
        return switch (step) {
            case PageInput.Move(double x, double y) ->
                new Stroke("pointer", Map.of("type", "pointerMove", "x", x, "y", y));
            case PageInput.Down down ->
                new Stroke("pointer", Map.of("type", "pointerDown", "button", numberOf(down.button())));
            case PageInput.Up up -> new Stroke("pointer", Map.of("type", "pointerUp", "button", numberOf(up.button())));
            case PageInput.Wheel(int deltaX, int deltaY) ->
                new Stroke(
                        "wheel",
                        Map.of(
                                "type",
                                "scroll",
                                "x",
                                (int) pointer.x(),
                                "y",
                                (int) pointer.y(),
                                "deltaX",
                                deltaX,
                                "deltaY",
                                deltaY));
            case PageInput.KeyDown(Key key) ->
                new Stroke("key", Map.of("type", "keyDown", "value", BidiKeys.valueOf(key)));
            case PageInput.KeyUp(Key key) -> new Stroke("key", Map.of("type", "keyUp", "value", BidiKeys.valueOf(key)));
            default -> throw new IllegalArgumentException("only a key or the mouse makes a stroke");
        };
    }

    private static int numberOf(PageInput.Button button) {
        return switch (button) {
            case LEFT -> 0;
            case MIDDLE -> 1;
            case RIGHT -> 2;
        };
    }

    /** The protocol has no input method, so a script inserts the text in the frame that has the focus. */
    private void insert(String text, Deadline deadline) {
        String frame = context;
        for (int depth = 0; depth < DEEPEST_FRAME && !frame.isEmpty(); depth++) {
            var command = BidiCommand.callFunction(
                    frame, World.OURS, PageScripts.INSERT_TEXT, List.of(BidiCommand.text(text)));
            frame = BidiDocument.resultOf(connection.call(command, deadline))
                    .at("/value/context")
                    .asString("");
        }
    }
}
