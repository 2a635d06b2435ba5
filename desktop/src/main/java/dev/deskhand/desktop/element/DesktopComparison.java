package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.ui.changes.ChangeFilter;
import dev.deskhand.ui.changes.ScrolledRows;
import dev.deskhand.ui.changes.SheetChanges;
import dev.deskhand.ui.outline.OutlineDiff;
import dev.deskhand.ui.outline.OutlineRow;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementOutline;
import dev.deskhand.ui.tree.ElementRole;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells what some actions changed: in the programs that they were aimed at, and among the windows. */
public final class DesktopComparison {
    /** How long a change that comes late is still waited for, when there has been none at all. */
    private static final Duration LATE = Duration.ofMillis(700);

    /** Of many rows that come into view, so many are shown. */
    private static final int NEW_ROWS = 8;

    private static final int MOST_CHARS = 8000;
    private static final Duration LEAVING = Duration.ofSeconds(2);
    private static final Set<Code> ENDED = EnumSet.of(Code.NO_SUCH_APP, Code.NO_SUCH_WINDOW);
    private static final Set<Code> UNLISTED = EnumSet.of(Code.NOT_SUPPORTED, Code.UNSUPPORTED_SESSION);

    private final ElementReader reader;
    private final List<Window> windowsBefore;
    private final Map<Long, Element> before = new LinkedHashMap<>();
    private final Set<ElementScope> included = new HashSet<>();
    private final Set<Omission> gaps = new LinkedHashSet<>();

    /** Whether the last comparison met a program that may have disabled its controls only for a moment. */
    private boolean busy;

    public DesktopComparison(ElementReader reader, Deadline deadline) {
        this.reader = reader;
        this.windowsBefore = windows(deadline);
    }

    /** Notes how a program looks before it is first acted on. */
    public void include(ElementScope scope, Deadline deadline) {
        ElementScope program = programOf(scope, deadline);
        if (!included.add(program)
                || (program instanceof ElementScope.AppWithPid(long pid) && before.containsKey(pid))) {
            return;
        }
        try {
            ElementTree tree = reader.read(query(program, deadline), deadline);
            before.putIfAbsent(tree.pid(), rootOf(tree));
        } catch (Failure failure) {
            deadline.checkCancelled();
            if (!ENDED.contains(failure.code())) {
                gaps.add(Omission.unobserved(failure));
            }
        }
    }

    /** Waits for the interface to settle, and compares. */
    public Result report(SettleWait settling, Deadline deadline) {
        Deadline late = deadline.within(LATE);
        settling.await(deadline);
        List<String> lines = compare(deadline);
        while (((lines.isEmpty() && gaps.isEmpty()) || busy)
                && !late.expired()
                && settling.await(late.remaining(), deadline)) {
            lines = compare(deadline);
        }
        return new OutlineDiff(lines).report("No element on screen has changed so far.", gaps, MOST_CHARS);
    }

    private List<String> compare(Deadline deadline) {
        List<Window> windows = windows(deadline);
        var earlier = new ArrayList<OutlineRow>();
        var later = new ArrayList<OutlineRow>();

        for (Window window : windows) {
            if (isNew(window) && !before.containsKey(window.pid())) {
                later.addAll(newWindow(window, deadline));
            }
        }
        var summary = new ArrayList<String>();
        busy = false;
        before.forEach((pid, old) -> rootNow(pid, old, deadline).ifPresent(now -> {
            var filter = new ChangeFilter(SheetChanges.withoutShared(old, now), SheetChanges.withoutShared(now, old));
            Element from = filter.earlier();
            Element to = filter.later();
            var gone = ScrolledRows.of(rows(from), from, to, 1);
            var come = ScrolledRows.of(rows(to), to, from, NEW_ROWS);
            earlier.addAll(gone.rows());
            later.addAll(come.rows());
            Stream.concat(come.summary("+"), gone.summary("-")).forEach(summary::add);
            summary.addAll(SheetChanges.between(old, now));
            summary.addAll(filter.summary());
            busy |= filter.looksBusy();
        }));
        for (Window window : windowsBefore) {
            if (!before.containsKey(window.pid()) && windows.stream().noneMatch(other -> other.id() == window.id())) {
                earlier.add(bare(window));
            }
        }
        var lines = new ArrayList<>(OutlineDiff.between(earlier, later).lines());
        lines.addAll(summary);
        windows.stream()
                .filter(window -> window.focused() && !isNew(window))
                .filter(window -> windowsBefore.stream().noneMatch(old -> old.id() == window.id() && old.focused()))
                .forEach(window -> lines.add("~ " + bare(window).text() + " has the focus"));
        return lines;
    }

    /** Nothing if the program is there and cannot be read, so that it is not reported as gone. */
    private Optional<Element> rootNow(long pid, Element old, Deadline deadline) {
        try {
            return Optional.of(rootOf(reader.read(query(new ElementScope.AppWithPid(pid), deadline), deadline)));
        } catch (Failure failure) {
            deadline.checkCancelled();
            if (ENDED.contains(failure.code()) || (failure.code() == Code.NO_TREE && leavesScreen(pid, deadline))) {
                return Optional.of(old.withChildren(List.of()));
            }
            gaps.add(Omission.unobserved(failure));
            return Optional.empty();
        }
    }

    /** A program that is ending leaves the bus before it leaves the screen. */
    private boolean leavesScreen(long pid, Deadline deadline) {
        Deadline limit = deadline.within(LEAVING);
        while (windows(deadline).stream().anyMatch(window -> window.pid() == pid)) {
            if (limit.expired()) {
                return false;
            }
            limit.idle(Duration.ofMillis(20));
        }
        return true;
    }

    private List<OutlineRow> newWindow(Window window, Deadline deadline) {
        try {
            Element root =
                    rootOf(reader.readWhenReady(query(new ElementScope.InWindow(window.id()), deadline), deadline));
            return rows(new ChangeFilter(root.withChildren(List.of()), root).later());
        } catch (Failure failure) {
            deadline.checkCancelled();
            gaps.add(Omission.unobserved(failure));
            return List.of(bare(window));
        }
    }

    private boolean isNew(Window window) {
        return windowsBefore.stream().noneMatch(old -> old.id() == window.id());
    }

    private Element rootOf(ElementTree tree) {
        if (!tree.cuts().isEmpty() && !tree.cuts().contains(ElementTree.Cut.WITHHELD)) {
            gaps.add(Omission.unread("the tree is too large to compare whole", ""));
        }
        return tree.root();
    }

    private List<OutlineRow> rows(Element root) {
        return ElementOutline.of(root).comparableRows(reader.refs()::of);
    }

    /** The whole program, since an action in one window may open another. */
    private ElementScope programOf(ElementScope scope, Deadline deadline) {
        if (!(scope instanceof ElementScope.InWindow || scope instanceof ElementScope.Foreground)) {
            return scope;
        }
        return windows(deadline).stream()
                .filter(window ->
                        scope instanceof ElementScope.InWindow(long id) ? window.id() == id : window.focused())
                .filter(window -> window.pid() != 0)
                .findFirst()
                .<ElementScope>map(window -> new ElementScope.AppWithPid(window.pid()))
                .orElse(scope);
    }

    private List<Window> windows(Deadline deadline) {
        return Failure.tolerating(
                        UNLISTED,
                        () -> reader.desktop().windows().list(deadline).windows())
                .orElse(List.of());
    }

    /** Leaves most of the call's time to the action. */
    private static TreeQuery query(ElementScope scope, Deadline deadline) {
        return TreeQuery.of(scope)
                .withValues(EnumSet.allOf(ElementRole.class), TreeQuery.WHOLE_VALUE)
                .noLongerThan(deadline.remaining().dividedBy(3));
    }

    private static OutlineRow bare(Window window) {
        return new OutlineRow(
                "window " + window.id(), 0, "window " + window.id() + " " + Texts.quote(window.title(), 200), true);
    }
}
