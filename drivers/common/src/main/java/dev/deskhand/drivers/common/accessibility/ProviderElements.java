package dev.deskhand.drivers.common.accessibility;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.NativeThreads;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A desktop's elements, from a provider. A program that hangs holds up only the calls that concern it. */
public final class ProviderElements implements Elements {
    private static final String SUBJECT = "accessibility";
    private static final String READING = "reading the program's elements";
    private static final Duration ACTION_PATIENCE = Duration.ofSeconds(5);
    private static final int MOST_LISTED = 20;

    private final AccessibilityProvider provider;
    private final NativeThreads threads;
    private final Screen screen;
    private final Function<Deadline, List<Window>> windows;
    private final ElementIdTable register = new ElementIdTable();

    public ProviderElements(
            AccessibilityProvider provider,
            NativeThreads threads,
            Screen screen,
            Function<Deadline, List<Window>> windows) {
        this.provider = provider;
        this.threads = threads;
        this.screen = screen;
        this.windows = windows;
    }

    @Override
    public DoctorFinding support(Deadline deadline) {
        try {
            return DoctorFinding.ok(SUBJECT, "on (" + require(deadline) + ")");
        } catch (Failure failure) {
            deadline.checkCancelled();
            return DoctorFinding.limited(SUBJECT, failure);
        }
    }

    @Override
    public ElementTree read(TreeQuery query, Deadline deadline) {
        require(deadline);
        List<Window> all = windows.apply(deadline);
        Rect whole = Display.union(screen.displays(deadline));
        var walk = new AccessibleTreeWalk(query, register, deadline);
        return threads.call(deadline, READING, () -> {
            if (query.scope() instanceof ElementScope.Under(String id)) {
                ElementIdTable.Entry entry = register.current(id);
                boolean hidden = all.stream()
                        .anyMatch(window -> !window.visible()
                                && Objects.equals(window.id(), entry.home().window()));
                return walk.tree(entry.home(), walk.element(entry.node(), entry.home(), hidden ? null : whole, 0));
            }
            return application(
                    meant(query.scope(), all), query.scope() instanceof ElementScope.InWindow, all, whole, walk);
        });
    }

    @Override
    public Set<Verb> verbs(String id, Deadline deadline) {
        return threads.call(deadline, READING, () -> register.current(id).node().verbs());
    }

    @Override
    public boolean perform(String id, Verb verb, String text, Deadline deadline) {
        if (text.indexOf('\0') >= 0) {
            throw Failure.invalid("text holds a NUL character, which no field can take", "remove it");
        }
        Optional<AccessibleNode> able = threads.call(
                deadline,
                READING,
                () -> Optional.of(register.current(id).node())
                        .filter(node -> node.verbs().contains(verb)));
        deadline.check("preparing to act");
        try {
            return able.isPresent()
                    && threads.call(
                            deadline.within(ACTION_PATIENCE),
                            "acting",
                            () -> able.get().perform(verb, text));
        } catch (Failure failure) {
            throw failure.code() == Code.TIMEOUT
                            || deadline.cancellation().reason().isPresent()
                    ? unanswered()
                    : failure;
        }
    }

    @Override
    public CompletableFuture<?> nextChange(Deadline deadline) {
        return new CompletableFuture<>();
    }

    /** For an action that may or may not have happened. */
    public static Failure unanswered() {
        return new Failure(
                Code.EFFECT_UNKNOWN,
                "the action was sent, but the program did not confirm it",
                "look at the result before repeating it");
    }

    /** The verbs or states that hold. */
    public static <E extends Enum<E>> Set<E> those(Class<E> kind, Predicate<E> holds) {
        Set<E> all = EnumSet.allOf(kind);
        all.removeIf(holds.negate());
        return all;
    }

    /** For a read that the system gave up on. */
    public static Failure frozen() {
        return new Failure(
                Code.TIMEOUT,
                "the program does not answer, so it is frozen or busy",
                "try again later; screenshots and other programs still work");
    }

    /** The number that a slider's new value stands for. */
    public static double number(String text) {
        try {
            return new BigDecimal(text.strip()).doubleValue();
        } catch (NumberFormatException _) {
            throw Failure.invalid(
                    "this element holds a number, and text is none", "give text such as \"42\" or \"0.5\"");
        }
    }

    /** A number as a value, without a needless fraction. */
    public static String text(double number) {
        return number == Math.rint(number) && Math.abs(number) < 1e15
                ? Long.toString((long) number)
                : Double.toString(number);
    }

    private String require(Deadline deadline) {
        return threads.call(deadline, READING, () -> {
            try {
                return provider.require();
            } catch (Failure failure) {
                throw failure.with(UNREACHABLE, true);
            }
        });
    }

    private ElementTree application(
            Window meant, boolean alone, List<Window> all, Rect whole, AccessibleTreeWalk walk) {
        List<AccessibilityProvider.Root> roots =
                provider
                        .roots(
                                meant.pid(),
                                all.stream()
                                        .filter(window -> window.pid() == meant.pid())
                                        .toList())
                        .stream()
                        .filter(root -> !alone || meant.equals(root.window()))
                        .toList();
        if (roots.isEmpty()) {
            throw new Failure(
                    Code.NO_TREE,
                    "the program of window " + meant.id() + " (" + Texts.quote(Texts.cut(meant.app(), 60))
                            + ") exposes no elements",
                    "work from computer_screenshot");
        }
        var children = new ArrayList<Element>();
        for (AccessibilityProvider.Root root : roots) {
            Window window = root.window();
            var home = new ElementIdTable.Owner(meant.app(), meant.pid(), window == null ? null : window.id());
            walk.child(root.node(), home, window == null || window.visible() ? whole : null, 1)
                    .map(element -> window == null ? element : withStates(element, window))
                    .ifPresent(children::add);
        }
        return walk.tree(
                new ElementIdTable.Owner(meant.app(), meant.pid(), null),
                new Element(
                        "p" + meant.pid(),
                        ElementRole.APPLICATION,
                        meant.app(),
                        "",
                        null,
                        EnumSet.of(ElementState.ENABLED, ElementState.VISIBLE),
                        null,
                        children));
    }

    private static Element withStates(Element top, Window window) {
        var states = new HashSet<>(top.states());
        Map.of(
                        ElementState.ACTIVE,
                        window.focused(),
                        ElementState.MINIMIZED,
                        window.minimized(),
                        ElementState.MAXIMIZED,
                        window.maximized())
                .forEach((state, holds) -> {
                    if (holds) {
                        states.add(state);
                    }
                });
        return new Element(
                top.id(), top.role(), top.name(), top.description(), null, states, top.bounds(), top.children());
    }

    /** A window of the program that a scope means. */
    private static Window meant(ElementScope scope, List<Window> all) {
        return switch (scope) {
            case ElementScope.Foreground() -> only(all, Window::focused, "has the focus");
            case ElementScope.AppNamed(String name) ->
                only(all, window -> window.app().equalsIgnoreCase(name), "is named " + Texts.quote(name));
            case ElementScope.AppWithPid(long pid) -> only(all, window -> window.pid() == pid, "has pid " + pid);
            case ElementScope.InWindow(long id) ->
                all.stream()
                        .filter(window -> window.id() == id)
                        .findFirst()
                        .orElseThrow(() -> DriverFailures.noSuchWindow(id));
            case ElementScope.Under _ ->
                throw new IllegalArgumentException("an element is not looked for among programs");
        };
    }

    private static Window only(List<Window> all, Predicate<Window> fits, String described) {
        List<Long> pids = all.stream().filter(fits).map(Window::pid).distinct().toList();
        if (pids.size() > 1) {
            throw new Failure(
                    Code.AMBIGUOUS_TARGET, "more than one program " + described, "give one of " + pids + " as app_pid");
        }
        String choices = all.stream()
                .map(window -> Texts.quote(Texts.cut(window.app(), 60)) + " (pid " + window.pid() + ")")
                .distinct()
                .limit(MOST_LISTED)
                .collect(Collectors.joining(", "));
        return all.stream()
                .filter(fits)
                .findFirst()
                .orElseThrow(() -> new Failure(
                        Code.NO_SUCH_APP,
                        "no program with a window " + described,
                        all.isEmpty()
                                ? "start one with computer_launch"
                                : "give app_name or app_pid of one of " + choices));
    }
}
