package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.linux.dbus.DbusCall;
import dev.deskhand.drivers.linux.dbus.DbusPipeline;
import dev.deskhand.drivers.linux.dbus.DbusValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the application roots that a scope means, among those registered now. */
final class AtspiApplicationSearch {
    /** How long the others are awaited once one program has answered to the name. */
    private static final Duration AFTER_A_HIT = Duration.ofMillis(150);

    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final int MOST_LISTED = 20;

    private final List<AtspiApplication> programs;
    private final AtspiWindowLayout layout;
    private final Deadline deadline;

    AtspiApplicationSearch(List<AtspiApplication> programs, AtspiWindowLayout layout, Deadline deadline) {
        this.programs = programs;
        this.layout = layout;
        this.deadline = deadline;
    }

    List<AtspiApplication> withPid(long pid) {
        return programs.stream()
                .filter(program -> program.pid == pid && pid != 0)
                .toList();
    }

    /** By the name on the bus, else by the one that the program's windows carry. */
    List<AtspiApplication> named(String name) {
        askNames(name);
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

    Stream<Window> windowsOf(String name) {
        return layout.windows().stream().filter(window -> window.app().equalsIgnoreCase(name));
    }

    /** By process id; else, among programs that no window claims, by the window's title. */
    List<AtspiApplication> owning(Window window) {
        List<AtspiApplication> own = withPid(window.pid());
        if (!own.isEmpty() || window.title().isEmpty()) {
            return own;
        }
        List<AtspiApplication> unclaimed = programs.stream()
                .filter(program -> layout.windows().stream().noneMatch(other -> other.pid() == program.pid))
                .toList();
        return withWindow(
                unclaimed,
                top -> top.get("Accessible", "Name"),
                title -> title.text().equals(window.title()));
    }

    /** For a desktop that does not tell which window has the focus. */
    List<AtspiApplication> active() {
        return withWindow(
                programs,
                top -> top.call("Accessible", "GetState"),
                states -> AtspiState.ACTIVE.in(AtspiState.setOf(states)));
    }

    /** The programs that could have been meant, as a next step. */
    String choices() {
        askNames("");
        String names = programs.stream()
                .filter(program -> !program.lastName().isEmpty() || program.isSilent())
                .limit(MOST_LISTED)
                .map(program -> Texts.quote(Texts.cut(program.lastName(), 60)) + " (pid " + program.pid
                        + (program.isSilent() ? ", not answering)" : ")"))
                .collect(Collectors.joining(", "));
        return names.isEmpty() ? "start one with computer_launch" : "give app_name or app_pid of one of " + names;
    }

    private void askNames(String sought) {
        List<CompletableFuture<String>> names =
                programs.stream().flatMap(program -> program.askName().stream()).toList();
        var hit = new CompletableFuture<Boolean>();
        names.forEach(name -> {
            var _ = name.thenAccept(given -> {
                if (!sought.isEmpty() && given.equals(sought)) {
                    hit.complete(true);
                }
            });
        });
        var all = CompletableFuture.allOf(names.toArray(CompletableFuture<?>[]::new));
        if (deadline.within(PATIENCE).completes(CompletableFuture.anyOf(hit, all))) {
            var _ = deadline.within(AFTER_A_HIT).completes(all);
        }
    }

    private List<AtspiApplication> withWindow(
            List<AtspiApplication> candidates, Function<AtspiAddress, DbusCall> question, Predicate<DbusValue> fits) {
        askNames("");
        var found = new ArrayList<AtspiApplication>();
        var pipeline = new DbusPipeline();
        for (AtspiApplication program :
                candidates.stream().filter(program -> !program.isSilent()).toList()) {
            DbusCall windows = program.root.call("Accessible", "GetChildren");
            pipeline.ask(
                    program.connectionFor(windows),
                    windows,
                    tops -> tops.value().items().stream()
                            .limit(MOST_LISTED)
                            .flatMap(top -> AtspiAddress.of(top).stream())
                            .map(question)
                            .forEach(request -> pipeline.ask(program.connectionFor(request), request, answer -> {
                                if (fits.test(answer.value())) {
                                    found.add(program);
                                }
                            })));
        }
        var _ = pipeline.finish(deadline.within(PATIENCE));
        return found.stream().limit(1).toList();
    }
}
