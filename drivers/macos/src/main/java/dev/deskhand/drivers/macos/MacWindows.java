package dev.deskhand.drivers.macos;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.ProgramStatus;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.LocalWindows;
import dev.deskhand.drivers.common.NativeThreads;
import dev.deskhand.drivers.common.Polling;
import dev.deskhand.drivers.common.ProgramProbe;
import dev.deskhand.drivers.common.ProgramWait;
import dev.deskhand.drivers.macos.MacSystem.ListedWindow;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists windows through the window server, and arranges them through the Accessibility API. Bounds include the title bar. */
final class MacWindows implements LocalWindows {
    private static final String ASKING = "asking macOS about its windows";
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration RESIZING = Duration.ofMillis(500);

    /** Modal panels. Above them lie the Dock, the menu bar and menus. */
    private static final int HIGHEST_LAYER = 8;

    private static final int MENU_LAYER = 101;
    private static final int FRONT_CANDIDATES = 3;

    /** macOS has no maximised state: a window is given its display's size, and its former place is remembered here. */
    private record Enlarged(Rect before, Rect after) {}

    private final MacSystem mac;
    private final NativeThreads threads;
    private final Screen screen;
    private final Map<Long, Enlarged> enlarged = new ConcurrentHashMap<>();

    MacWindows(MacSystem mac, NativeThreads threads, Screen screen) {
        this.mac = mac;
        this.threads = threads;
        this.screen = screen;
    }

    @Override
    public WindowList list(Deadline deadline) {
        return WindowList.complete(threads.call(deadline, ASKING, () -> {
            List<ListedWindow> shown = ordinary(true);
            long focused = focused(shown);
            var windows = new ArrayList<>(
                    shown.stream().map(listed -> window(listed, focused, false)).toList());
            var byProgram = new HashMap<Long, Map<Long, AxElement>>();
            // The window server also lists the many windows that programs keep in reserve.
            for (ListedWindow listed : mac.isTrusted() ? ordinary(false) : List.<ListedWindow>of()) {
                if (!listed.onScreen() && !listed.title().isEmpty()) {
                    AxElement element = byProgram
                            .computeIfAbsent(listed.pid(), this::elementsOrNone)
                            .get(listed.id());
                    if (element != null) {
                        windows.add(window(listed, focused, element.is("AXMinimized")));
                    }
                }
            }
            return windows;
        }));
    }

    @Override
    public void focus(long id, Deadline deadline) {
        Window window = get(id, deadline);
        if (!window.focused()) {
            ask(window, deadline, element -> {
                element.set("AXMinimized", false);
                element.set("AXMain", true);
                element.perform("AXRaise");
                mac.application(window.pid()).set("AXFrontmost", true);
            });
            if (!Polling.until(PATIENCE, deadline, () -> get(id, deadline).focused())) {
                throw DriverFailures.focusRefused(id);
            }
        }
    }

    @Override
    public Optional<Window> change(long id, Change change, Deadline deadline) {
        Window window = get(id, deadline);
        switch (change) {
            case Change.Place(Rect bounds) -> place(window, bounds, deadline);
            case Change.State.MAXIMIZE -> {
                if (!window.maximized()) {
                    maximize(window, deadline);
                }
            }
            case Change.State.RESTORE -> {
                Enlarged was = enlarged.remove(id);
                place(window, was != null && window.maximized() ? was.before : window.bounds(), deadline);
            }
            case Change.State.MINIMIZE -> {
                ask(window, deadline, element -> element.set("AXMinimized", true));
                await(id, PATIENCE, Window::minimized, deadline);
            }
            case Change.State.CLOSE -> {
                ask(
                        window,
                        deadline,
                        element -> element.elements("AXCloseButton").forEach(button -> button.perform("AXPress")));
                await(id, PATIENCE, _ -> false, deadline);
            }
        }
        return find(id, deadline);
    }

    /** The Dock and the like keep invisible windows over the whole screen, so of the upper layers only menus count. */
    @Override
    public Optional<Long> at(Point point, Deadline deadline) {
        return threads.call(deadline, ASKING, () -> mac.windows(true)).stream()
                .filter(listed -> (isOrdinary(listed) || listed.layer() == MENU_LAYER)
                        && listed.bounds().contains(point))
                .findFirst()
                .filter(MacWindows::isOrdinary)
                .map(ListedWindow::id);
    }

    @Override
    public CompletableFuture<?> nextChange(Deadline deadline) {
        return Polling.nextChange(limit -> threads.call(limit, ASKING, () -> ordinary(true)), deadline);
    }

    /** A program answers questions about its elements on the thread that handles its events. */
    @Override
    public ProgramStatus awaitProgram(@Nullable Long id, Duration work, Duration patience, Deadline deadline) {
        var probe = new ProgramProbe.OfList(this) {
            @Override
            public Optional<Window> focused(Deadline limit) {
                return find(threads.call(limit, ASKING, () -> MacWindows.this.focused(ordinary(true))), limit);
            }

            @Override
            public Answer ping(Window window, Duration longest, Deadline limit) {
                if (!threads.call(limit, ASKING, mac::isTrusted)) {
                    return Answer.CANNOT_ASK;
                }
                return Polling.until(longest, limit, () -> answers(window.pid(), limit))
                        ? Answer.GIVEN
                        : Answer.MISSING;
            }
        };
        return new ProgramWait(probe, id, work, patience, deadline).run();
    }

    private boolean answers(long pid, Deadline deadline) {
        return threads.call(
                deadline,
                ASKING,
                () -> Failure.tolerating(() -> mac.application(pid).is("AXFrontmost"))
                        .isPresent());
    }

    private void maximize(Window window, Deadline deadline) {
        Rect before = window.bounds();
        List<Display> displays = screen.displays(deadline);
        Display under = displays.stream()
                .filter(display -> display.bounds().contains(before.center()))
                .findFirst()
                .orElse(Display.main(displays));
        place(window, under.bounds(), deadline);
        Rect after = get(window.id(), deadline).bounds();
        if (!after.size().equals(before.size())) {
            enlarged.put(window.id(), new Enlarged(before, after));
        }
    }

    private void place(Window window, Rect bounds, Deadline deadline) {
        ask(window, deadline, element -> {
            element.set("AXMinimized", false);
            // A size is cut to the display that the window is on, and a place to what its size allows.
            element.set("AXPosition", bounds.origin());
            element.set("AXSize", bounds.size());
            element.set("AXPosition", bounds.origin());
        });
        Duration patience = window.visible() ? RESIZING : PATIENCE;
        await(window.id(), patience, now -> now.visible() && now.bounds().equals(bounds), deadline);
    }

    private void ask(Window window, Deadline deadline, Consumer<AxElement> request) {
        threads.run(deadline, ASKING, () -> {
            MacPermissions.requireInput(mac);
            request.accept(Optional.ofNullable(elements(window.pid()).get(window.id()))
                    .orElseThrow(() -> new Failure(
                            Code.WINDOW_REFUSED,
                            "the program of window " + window.id() + " lets no other program arrange it",
                            "use the pointer on it")));
        });
    }

    /** One that is on screen is found without asking every program about its hidden ones. */
    @Override
    public Optional<Window> find(long id, Deadline deadline) {
        return threads.call(deadline, ASKING, () -> {
                    List<ListedWindow> shown = ordinary(true);
                    return shown.stream()
                            .filter(listed -> listed.id() == id)
                            .findFirst()
                            .map(listed -> window(listed, focused(shown), false));
                })
                .or(() -> LocalWindows.super.find(id, deadline));
    }

    private long focused(List<ListedWindow> shown) {
        if (!mac.isTrusted()) {
            return shown.stream()
                    .filter(listed -> listed.layer() == 0)
                    .mapToLong(ListedWindow::id)
                    .findFirst()
                    .orElse(0);
        }
        return shown.stream()
                .sorted(Comparator.comparing(listed -> listed.layer() != 0))
                .map(ListedWindow::pid)
                .distinct()
                .limit(FRONT_CANDIDATES)
                .flatMap(this::keyWindow)
                .findFirst()
                .orElse(0L);
    }

    private Stream<Long> keyWindow(long pid) {
        try {
            AxElement program = mac.application(pid);
            return program.is("AXFrontmost")
                    ? program.elements("AXFocusedWindow").stream().map(AxElement::windowId)
                    : Stream.empty();
        } catch (Failure _) {
            return Stream.empty();
        }
    }

    private Map<Long, AxElement> elementsOrNone(long pid) {
        try {
            return elements(pid);
        } catch (Failure _) {
            return Map.of();
        }
    }

    private Map<Long, AxElement> elements(long pid) {
        return mac.application(pid).elements("AXWindows").stream()
                .collect(Collectors.toMap(AxElement::windowId, element -> element, (first, _) -> first));
    }

    private List<ListedWindow> ordinary(boolean onScreenOnly) {
        return mac.windows(onScreenOnly).stream().filter(MacWindows::isOrdinary).toList();
    }

    private Window window(ListedWindow listed, long focused, boolean minimized) {
        Enlarged was = enlarged.get(listed.id());
        return new Window(
                listed.id(),
                listed.title(),
                listed.owner(),
                listed.pid(),
                listed.bounds(),
                listed.id() == focused && listed.onScreen(),
                listed.onScreen(),
                minimized,
                was != null && was.after.equals(listed.bounds()));
    }

    private static boolean isOrdinary(ListedWindow listed) {
        return listed.layer() >= 0
                && listed.layer() <= HIGHEST_LAYER
                && listed.bounds().w() > 1
                && listed.bounds().h() > 1;
    }
}
