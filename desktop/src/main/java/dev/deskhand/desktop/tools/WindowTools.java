package dev.deskhand.desktop.tools;

import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.desktop.driver.Windows;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Listing and focusing windows. */
record WindowTools(DesktopCalls calls) {
    private static final int MAX_TITLE = 200;

    record Listing(
            @Arg(value = "Part of a title or program name", max = 500) @Nullable
            String app,

            @Arg(min = 0, orElse = "0") int offset,
            @Inline SessionArguments common) {}

    record Focus(@Arg(min = 1) long windowId, @Inline ActionArguments acting) {}

    List<Tool<?>> tools() {
        return List.of(
                DesktopTraits.READ.tool(
                        "computer_windows",
                        Tool.Effect.READS,
                        "List windows, topmost first: id, title, program, bounds.",
                        Listing.class,
                        this::list),
                DesktopTraits.WINDOW.tool(
                        "computer_focus",
                        Tool.Effect.ADDS,
                        "Raise and focus a window, and confirm it.",
                        Focus.class,
                        this::focus));
    }

    /** A window's title, made safe to show in a sentence. */
    static String titleOf(Window window) {
        return Texts.quote(window.title(), MAX_TITLE);
    }

    /** Its bounds and whatever is special about its state. */
    static String stateOf(Window window) {
        return (window.bounds().hasArea() ? window.bounds() : "place unknown")
                + (window.focused() ? ", focused" : "")
                + (window.maximized() ? ", maximized" : "")
                + (window.minimized() ? ", minimized" : window.visible() ? "" : ", on another workspace");
    }

    private Result list(Listing listing, Call call) {
        String wanted = listing.app() == null ? "" : listing.app().toLowerCase(Locale.ROOT);
        return calls.read(listing.common(), call, "list the windows", (session, deadline) -> {
            WindowList all = session.desktop().windows().list(deadline);
            List<Window> windows = all.windows().stream()
                    .filter(window -> (window.title() + "\n" + window.app())
                            .toLowerCase(Locale.ROOT)
                            .contains(wanted))
                    .toList();
            List<Long> frozen = UnresponsiveWindows.among(windows, session.desktop(), deadline).stream()
                    .map(Window::id)
                    .toList();
            String lines = windows.stream()
                    .map(window -> line(window) + (frozen.contains(window.id()) ? ", not responding" : ""))
                    .collect(Collectors.joining("\n"));
            Result listed = windows.isEmpty()
                    ? Result.of(wanted.isEmpty() ? "There are no windows." : "No window matches.")
                    : Result.of("", TextExcerpt.of(lines, listing.offset(), TextExcerpt.DEFAULT_CHARS))
                            .plusLine(Texts.UNTRUSTED);
            return listed.omitting(all.omission().map(note -> Omission.unread(note, "")))
                    .with("count", windows.size())
                    .with("windows", windows);
        });
    }

    private static String line(Window window) {
        return window.id() + "\t" + Texts.oneLine(Texts.cut(window.title(), MAX_TITLE)) + "\t"
                + Texts.oneLine(Texts.cut(window.app(), MAX_TITLE)) + "\t" + stateOf(window);
    }

    private Result focus(Focus focus, Call call) {
        long id = focus.windowId();
        return calls.act(focus.acting(), call, (session, deadline) -> {
            Windows windows = session.desktop().windows();
            return new PlannedCall("focus window " + id, () -> windows.get(id, deadline), () -> {
                        windows.focus(id, deadline);
                        return Result.of("Window " + id + " has the focus.").with("window_id", id);
                    })
                    .inWindow(id);
        });
    }
}
