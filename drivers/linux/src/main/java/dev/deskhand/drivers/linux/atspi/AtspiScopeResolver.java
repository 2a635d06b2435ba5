package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.accessibility.AccessibilityFailures;
import java.util.List;
import java.util.stream.Stream;

/** Resolves scopes, and says why when one means nothing that can be read. */
record AtspiScopeResolver(AtspiBuses buses, AtspiApplicationSearch search, AtspiWindowLayout stage, Deadline deadline) {
    AtspiResolvedScope of(ElementScope scope) {
        return switch (scope) {
            case ElementScope.Foreground() -> new AtspiResolvedScope(foreground(), null);
            case ElementScope.InWindow(long id) -> {
                Window window = stage.window(id).orElseThrow(() -> DriverFailures.noSuchWindow(id));
                yield new AtspiResolvedScope(owning(window), window);
            }
            case ElementScope.AppNamed(String name) ->
                found(search.named(name), search.windowsOf(name), "is named " + Texts.quote(name));
            case ElementScope.AppWithPid(long pid) ->
                found(
                        search.withPid(pid),
                        stage.windows().stream().filter(window -> window.pid() == pid),
                        "has pid " + pid);
            case ElementScope.Under _ ->
                throw new IllegalArgumentException("an element is not looked for among programs");
        };
    }

    private AtspiResolvedScope found(List<AtspiApplication> programs, Stream<Window> windows, String described) {
        return new AtspiResolvedScope(
                !programs.isEmpty()
                        ? programs
                        : windows.findFirst()
                                .map(this::owning)
                                .orElseThrow(() ->
                                        new Failure(Code.NO_SUCH_APP, "no program " + described, search.choices())),
                null);
    }

    private List<AtspiApplication> foreground() {
        List<AtspiApplication> programs = stage.windows().stream()
                .filter(Window::focused)
                .findFirst()
                .map(this::owning)
                .orElseGet(search::active);
        if (programs.isEmpty()) {
            throw new Failure(Code.NO_SUCH_APP, "no window has the focus", search.choices());
        }
        return programs;
    }

    private List<AtspiApplication> owning(Window window) {
        List<AtspiApplication> programs = search.owning(window);
        if (!programs.isEmpty()) {
            return programs;
        }
        String reason = AccessibilityFailures.exposesNothing(window);
        throw buses.isSwitchedOff(deadline)
                ? new Failure(
                        Code.NO_TREE,
                        reason + ", and accessibility is switched off",
                        "start it with computer_launch, or have the user run `" + AtspiBuses.TURN_ON
                                + "` and restart it")
                : new Failure(
                        Code.NO_TREE,
                        reason,
                        "work from computer_screenshot; Chromium and Electron programs need --force-renderer-accessibility, which computer_launch adds");
    }
}
