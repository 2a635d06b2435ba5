package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.accessibility.AccessibilityFailures;
import dev.deskhand.drivers.linux.dbus.DbusCall;
import dev.deskhand.drivers.linux.dbus.DbusPipeline;
import dev.deskhand.drivers.linux.dbus.DbusValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the application roots that a scope means among those registered now, and says why when there is none. */
record AtspiScopeResolver(
        AtspiBuses buses, List<AtspiApplication> programs, AtspiWindowLayout layout, Deadline deadline) {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final int MOST_LISTED = 20;

    /**
     * @param programs the roots of one process, at least one
     * @param only the one window that is wanted, if not all are
     */
    record Resolved(
            List<AtspiApplication> programs, @Nullable Window only) {}

    Resolved of(ElementScope scope) {
        return switch (scope) {
            case ElementScope.Foreground() -> new Resolved(foreground(), null);
            case ElementScope.InWindow(long id) -> {
                Window window = layout.window(id).orElseThrow(() -> DriverFailures.noSuchWindow(id));
                yield new Resolved(owning(window), window);
            }
            case ElementScope.AppNamed(String name) ->
                found(named(name), windowsOf(name), "is named " + Texts.quote(name));
            case ElementScope.AppWithPid(long pid) ->
                found(withPid(pid), layout.windows().stream().filter(window -> window.pid() == pid), "has pid " + pid);
            case ElementScope.Under _ ->
                throw new IllegalArgumentException("an element is not looked for among programs");
        };
    }

    private Resolved found(List<AtspiApplication> roots, Stream<Window> windows, String described) {
        if (!roots.isEmpty()) {
            return new Resolved(roots, null);
        }
        Window first = windows.findFirst()
                .orElseThrow(() -> new Failure(Code.NO_SUCH_APP, "no program " + described, choices()));
        return new Resolved(owning(first), null);
    }

    private List<AtspiApplication> foreground() {
        List<AtspiApplication> roots = layout.windows().stream()
                .filter(Window::focused)
                .findFirst()
                .map(this::owning)
                .orElseGet(this::active);
        if (roots.isEmpty()) {
            throw new Failure(Code.NO_SUCH_APP, "no window has the focus", choices());
        }
        return roots;
    }

    private List<AtspiApplication> owning(Window window) {
        List<AtspiApplication> roots = candidatesFor(window);
        if (!roots.isEmpty()) {
            return roots;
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

    private List<AtspiApplication> withPid(long pid) {
        return programs.stream()
                .filter(program -> program.pid == pid && pid != 0)
                .toList();
    }

    /** By the name on the bus, else by the one that the program's windows carry. */
    private List<AtspiApplication> named(String name) {
        AtspiApplication.askNames(programs, name, deadline);
        Set<Long> pids = programs.stream()
                .filter(program -> program.lastName().equals(name))
                .map(program -> program.pid)
                .collect(Collectors.toCollection(TreeSet::new));
        if (pids.isEmpty()) {
            windowsOf(name).forEach(window -> pids.add(window.pid()));
            pids.removeIf(pid -> withPid(pid).isEmpty());
        }
        if (pids.size() > 1) {
            throw new Failure(
                    Code.AMBIGUOUS_TARGET,
                    pids.size() + " programs are named " + Texts.quote(name),
                    "give one of " + pids + " as app_pid");
        }
        return programs.stream()
                .filter(program -> pids.contains(program.pid)
                        && (program.pid != 0 || program.lastName().equals(name)))
                .toList();
    }

    private Stream<Window> windowsOf(String name) {
        return layout.windows().stream().filter(window -> window.app().equalsIgnoreCase(name));
    }

    /** By process id; else, among programs that no window claims, by the window's title. */
    private List<AtspiApplication> candidatesFor(Window window) {
        List<AtspiApplication> own = withPid(window.pid());
        if (!own.isEmpty() || window.title().isEmpty()) {
            return own;
        }
        List<AtspiApplication> unclaimed = programs.stream()
                .filter(program -> layout.windows().stream().noneMatch(other -> other.pid() == program.pid))
                .toList();
        return withWindow(
                unclaimed, top -> top.get("Name"), title -> title.text().equals(window.title()));
    }

    /** For a desktop that does not tell which window has the focus. */
    private List<AtspiApplication> active() {
        return withWindow(
                programs, top -> top.call("GetState"), states -> AtspiState.ACTIVE.in(AtspiState.setOf(states)));
    }

    /** The programs that could have been meant, as a next step. */
    private String choices() {
        AtspiApplication.askNames(programs, "", deadline);
        String names = programs.stream()
                .filter(program -> !program.lastName().isEmpty() || program.isSilent())
                .limit(MOST_LISTED)
                .map(program -> Texts.quote(program.lastName(), 60) + " (pid " + program.pid
                        + (program.isSilent() ? ", not answering)" : ")"))
                .collect(Collectors.joining(", "));
        return names.isEmpty() ? "start one with computer_launch" : "give app_name or app_pid of one of " + names;
    }

    private List<AtspiApplication> withWindow(
            List<AtspiApplication> candidates, Function<AtspiAddress, DbusCall> question, Predicate<DbusValue> fits) {
        AtspiApplication.askNames(programs, "", deadline);
        var found = new ArrayList<AtspiApplication>();
        var pipeline = new DbusPipeline();
        for (AtspiApplication program :
                candidates.stream().filter(program -> !program.isSilent()).toList()) {
            program.askWindows(
                    pipeline,
                    MOST_LISTED,
                    top -> program.ask(pipeline, question.apply(top), answer -> {
                        if (fits.test(answer)) {
                            found.add(program);
                        }
                    }));
        }
        var _ = pipeline.finish(deadline.within(PATIENCE));
        return found.stream().limit(1).toList();
    }
}
