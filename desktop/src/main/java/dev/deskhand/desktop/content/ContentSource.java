package dev.deskhand.desktop.content;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.element.ScopeArguments;
import dev.deskhand.desktop.element.UnexposedParts;
import dev.deskhand.desktop.screenshot.CaptureTarget;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.reading.ContentRequest;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides where some content is read from: the program's elements where it has them, and else its pixels. */
public record ContentSource(
        DesktopSession session,
        ElementReader reader,
        ScreenText screenText,
        ContentRequest request,
        Deadline deadline) {
    private static final Set<Code> NO_ELEMENTS = Set.of(Code.NO_TREE, Code.NOT_SUPPORTED, Code.NO_SUCH_APP);

    private static final int FEW_NODES = 8;

    /** With no {@code id}, the main content of the window that the scope means. */
    public Result read(@Nullable String id, ScopeArguments within) {
        if (id != null) {
            return element(id, within);
        }
        TreeQuery shown = within.query(false, reader.refs(), deadline).withValues(Set.of(), 0);
        Optional<Element> main = mainContent(shown);
        if (request.range() != null && main.filter(ContentSource::isTable).isEmpty()) {
            // A spreadsheet's window comes before its sheet.
            var _ = Failure.tolerating(
                    NO_ELEMENTS,
                    () -> reader.until(
                            () -> mainContent(shown)
                                    .filter(ContentSource::isTable)
                                    .isPresent(),
                            deadline.within(reader.startUp()),
                            deadline));
            main = mainContent(shown);
        }
        if (main.isPresent()) {
            return element(main.get().id(), within);
        }
        Result pixels = recognised(windowOf(shown.scope()).orElseThrow(), null);
        // A program that has only just started may have registered its tree meanwhile.
        return mainContent(shown).map(late -> element(late.id(), within)).orElse(pixels);
    }

    /** Nothing if the scope means a window, and that exposes no content. */
    private Optional<Element> mainContent(TreeQuery shown) {
        ElementTree tree;
        try {
            tree = reader.read(shown, deadline);
        } catch (Failure failure) {
            if (!NO_ELEMENTS.contains(failure.code()) || windowOf(shown.scope()).isEmpty()) {
                throw failure;
            }
            return Optional.empty();
        }
        Element window = MainContent.windowIn(tree).orElse(null);
        boolean bare =
                window == null || window.children().isEmpty() || tree.cuts().contains(ElementTree.Cut.WITHHELD);
        if (bare && windowOf(shown.scope()).isPresent()) {
            return Optional.empty();
        } else if (window == null) {
            throw new Failure(
                    Code.NO_SUCH_WINDOW, "that program has no window", "see what is open with computer_windows");
        }
        return Optional.of(MainContent.in(window, tree));
    }

    private static boolean isTable(Element element) {
        return element.role() == ElementRole.TABLE || element.role() == ElementRole.LIST;
    }

    private Result element(String id, ScopeArguments within) {
        TreeQuery query = ContentReader.queryFor(id, within.query(true, reader.refs(), deadline), deadline);
        ElementTree alone = reader.read(query.limitedTo(1, 0), deadline);
        Element element = alone.root();
        boolean drawn = element.role() == ElementRole.IMAGE
                || (element.value() == null && mayBeDrawn(element) && isOnlyDrawn(query));
        if (drawn && element.bounds() != null) {
            Long window = alone.window();
            return recognised(
                    window == null ? new CaptureTarget.Region(element.bounds()) : new CaptureTarget.OfWindow(window),
                    element.bounds());
        }
        return new ContentReader(reader, request, deadline).read(alone, query);
    }

    private static boolean mayBeDrawn(Element element) {
        return element.role() == ElementRole.GROUP || element.role() == ElementRole.UNKNOWN;
    }

    /** Whether all that shows in it is an area that the program says nothing of. */
    private boolean isOnlyDrawn(TreeQuery query) {
        ElementTree tree = reader.read(query.withOffscreen(false).limitedTo(FEW_NODES, query.maxDepth()), deadline);
        return !UnexposedParts.drawnAreas(tree).isEmpty()
                && tree.root().stream()
                        .skip(1)
                        .allMatch(part -> mayBeDrawn(part) || part.role() == ElementRole.SCROLL_BAR);
    }

    private Result recognised(CaptureTarget target, @Nullable Rect part) {
        return ScreenText.reply(screenText.read(session, target, part, deadline), request)
                .withOptional("window_id", target.window());
    }

    /** The whole screen stands in for the focused window where there is none, or windows cannot be listed. */
    private Optional<CaptureTarget> windowOf(ElementScope scope) {
        if (scope instanceof ElementScope.InWindow(long id)) {
            return Optional.of(new CaptureTarget.OfWindow(id));
        }
        List<Window> windows = Failure.tolerating(
                        Set.of(Code.NOT_SUPPORTED, Code.UNSUPPORTED_SESSION),
                        () -> session.desktop().windows().list(deadline).windows())
                .orElse(List.of());
        return windows.stream()
                .filter(window -> window.bounds().hasArea()
                        && switch (scope) {
                            case ElementScope.AppNamed(String name) ->
                                window.app().equalsIgnoreCase(name);
                            case ElementScope.AppWithPid(long pid) -> window.pid() == pid;
                            default -> window.focused();
                        })
                .findFirst()
                .<CaptureTarget>map(window -> new CaptureTarget.OfWindow(window.id()))
                .or(() -> Optional.<CaptureTarget>of(new CaptureTarget.Main())
                        .filter(_ -> scope instanceof ElementScope.Foreground));
    }
}
