package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.SendTracker;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.tools.InputTarget.Intent;
import dev.deskhand.ui.keys.KeyChord;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Typing, chords and the clipboard. */
record DesktopKeyboardTools(DesktopCalls calls) {
    static final int MAX_TEXT = 1_000_000;

    record Type(
            @Arg(min = 1, max = MAX_TEXT, verbatim = true) String text,

            @Arg(value = InputTarget.WINDOW, min = 1) @Nullable
            Long windowId,

            @Inline ActionArguments acting) {}

    record Press(
            @Arg(value = "Like [\"ctrl\",\"s\"] or [\"enter\"]", min = 1, max = 16, verbatim = true)
            List<String> keys,

            @Inline PressArguments pressing,

            @Arg(value = InputTarget.WINDOW, min = 1) @Nullable
            Long windowId,

            @Inline ActionArguments acting) {}

    record Clip(
            @Arg(max = MAX_TEXT, verbatim = true) @Nullable String text,

            @Arg(min = 1, max = 200_000, orElse = "" + TextExcerpt.DEFAULT_CHARS)
            int maxChars,

            @Arg(min = 0, orElse = "0") int offset,
            @Inline SessionArguments common) {}

    List<Tool<?>> tools() {
        return List.of(
                DesktopTraits.TYPE.tool(
                        "computer_type",
                        Tool.Effect.CHANGES,
                        "Type any Unicode text exactly, where the focus is. Newline presses Enter.",
                        Type.class,
                        this::type),
                DesktopTraits.KEY.tool(
                        "computer_key",
                        Tool.Effect.CHANGES,
                        "Press one chord: modifiers, then one key.",
                        Press.class,
                        this::press),
                DesktopTraits.CLIPBOARD.tool(
                        "computer_clipboard",
                        Tool.Effect.CHANGES,
                        "Set the clipboard to text, or without text read it.",
                        Clip.class,
                        this::clipboard));
    }

    private Result type(Type type, Call call) {
        int count = Texts.length(type.text());
        Result typed = Result.of("Typed " + count + " characters.").with("characters", count);
        var intent = new Intent(new Gesture.Type(type.text()), "type " + count + " characters", typed);
        return new InputTarget(null, type.windowId()).send(calls, type.acting(), call, _ -> intent);
    }

    private Result press(Press press, Call call) {
        KeyChord chord = SendTracker.sendingNothing(() -> KeyChord.parse(press.keys()));
        String what = chord + press.pressing().words();
        Result pressed = Result.of("Pressed " + what + ".").with("keys", press.keys());
        var intent = new Intent(
                press.pressing().applyTo(new Gesture.Press(chord), press.acting()), "press " + what, pressed);
        return new InputTarget(null, press.windowId()).send(calls, press.acting(), call, _ -> intent);
    }

    private Result clipboard(Clip clip, Call call) {
        String text = clip.text();
        if (text == null) {
            return calls.read(
                    clip.common(),
                    call,
                    "read the clipboard",
                    (session, deadline) -> show(session.desktop().clipboard().read(deadline), clip));
        }
        int count = Texts.length(text);
        return calls.act(
                new ActionArguments(null, clip.common()),
                call,
                (session, deadline) -> PlannedCall.of("put " + count + " characters on the clipboard", () -> {
                    session.desktop().clipboard().write(text, deadline);
                    return Result.of("The clipboard holds your " + count + " characters.")
                            .with("characters", count);
                }));
    }

    private static Result show(Optional<String> held, Clip clip) {
        if (held.isEmpty()) {
            return Result.of("The clipboard holds no text.").with("characters", 0);
        }
        TextExcerpt page = TextExcerpt.of(held.get(), clip.offset(), clip.maxChars());
        return Result.of(Texts.UNTRUSTED, page)
                .with(Map.of("text", Texts.wellFormed(page.body()), "characters", page.total()));
    }
}
