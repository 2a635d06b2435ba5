package dev.deskhand.drivers.atspi;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Scope;
import dev.deskhand.desktop.driver.Window;
import java.util.List;
import java.util.stream.Stream;

/** Resolves scopes, and says why when one means nothing that can be read. */
record Targets(Buses buses, Search search, Stage stage, Deadline deadline) {
    Target of(Scope scope) {
        return switch (scope) {
            case Scope.Foreground() -> new Target(foreground(), null);
            case Scope.InWindow(long id) -> {
                Window window = stage.window(id)
                        .orElseThrow(() -> new Failure(
                                Code.NO_SUCH_WINDOW, "there is no window " + id, "list them with computer_windows"));
                yield new Target(owning(window), window);
            }
            case Scope.AppNamed(String name) ->
                found(search.named(name), search.windowsOf(name), "is named " + Texts.quote(name));
            case Scope.AppWithPid(long pid) ->
                found(
                        search.withPid(pid),
                        stage.windows().stream().filter(window -> window.pid() == pid),
                        "has pid " + pid);
            case Scope.Under _ -> throw new IllegalArgumentException("an element is not looked for among programs");
        };
    }

    private Target found(List<Program> programs, Stream<Window> windows, String described) {
        return new Target(
                !programs.isEmpty()
                        ? programs
                        : windows.findFirst()
                                .map(this::owning)
                                .orElseThrow(() ->
                                        new Failure(Code.NO_SUCH_APP, "no program " + described, search.choices())),
                null);
    }

    private List<Program> foreground() {
        List<Program> programs = stage.windows().stream()
                .filter(Window::focused)
                .findFirst()
                .map(this::owning)
                .orElseGet(search::active);
        if (programs.isEmpty()) {
            throw new Failure(Code.NO_SUCH_APP, "no window has the focus", search.choices());
        }
        return programs;
    }

    private List<Program> owning(Window window) {
        List<Program> programs = search.owning(window);
        if (!programs.isEmpty()) {
            return programs;
        }
        String reason = "the program of window " + window.id() + " (" + Texts.quote(Texts.cut(window.app(), 60))
                + ") exposes no elements";
        throw buses.isSwitchedOff(deadline)
                ? new Failure(
                        Code.NO_TREE,
                        reason + ", and accessibility is switched off",
                        "start it with computer_launch, or have the user run `" + Buses.TURN_ON + "` and restart it")
                : new Failure(
                        Code.NO_TREE,
                        reason,
                        "work from computer_screenshot; Chromium and Electron programs need --force-renderer-accessibility, which computer_launch adds");
    }
}
