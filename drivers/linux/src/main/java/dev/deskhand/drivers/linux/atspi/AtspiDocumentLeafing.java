package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.dbus.DbusCall;
import dev.deskhand.ui.tree.ElementRole;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

/**
 * Makes Writer give the text of a long document. It takes a paragraph's text from the layout of the last 250 that it has
 * drawn, and the element keeps what it got first, even nothing, until it has been scrolled out of view. So the view is
 * paged once round the document, and each paragraph is asked just after it has left the screen.
 */
final class AtspiDocumentLeafing {
    private static final int LINE_UP = 0;
    private static final int LINE_DOWN = 1;
    private static final int PAGE_DOWN = 3;

    /** AT-SPI's number for coordinates that Writer measures from the paragraph's own corner. */
    private static final int OWN_COORDINATES = 2;

    private static final int DEEPEST = 8;
    private static final int SAMPLES = 20;
    private static final Duration TURN = Duration.ofMillis(50);

    /** For each step, since the view is put back even when the read's own time is over. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final AtspiApplication program;
    private final AtspiAddress document;

    /** How many paragraphs were last on screen. */
    private int passed;

    AtspiDocumentLeafing(AtspiApplication program, AtspiAddress document) {
        this.program = program;
        this.document = document;
    }

    /** Whether one of them says that it is empty, though its text ends beyond the left margin. */
    boolean withholdsAny(Collection<AtspiAddress> paragraphs) {
        AtspiRequests requests = fresh();
        var empty = new ArrayList<AtspiAddress>();
        var filled = new ArrayList<AtspiAddress>();
        for (AtspiAddress paragraph : paragraphs) {
            requests.ask(lengthOf(paragraph), length -> (length.number() == 0 ? empty : filled).add(paragraph));
        }
        requests.require();
        empty.removeIf(program.emptyParagraphs::containsKey);
        if (empty.isEmpty()) {
            return false;
        }
        ToIntFunction<AtspiAddress> edge =
                paragraph -> requests.answers(paragraph.call("Text", "GetCharacterExtents", "iu", 0, OWN_COORDINATES))
                        .at(0)
                        .integer();
        int margin = filled.stream().limit(SAMPLES).mapToInt(edge).min().orElse(-1);
        return empty.stream().mapToInt(edge).anyMatch(end -> end > margin);
    }

    /** Leaves the view within a line of where it was. */
    void leaf(Deadline patience) {
        scroll(patience, bar -> leaf(bar, patience));
    }

    /**
     * The elements that are on screen and deny it. One that was first asked while off screen does so for good, and has
     * no place either until the view moves again. For that the view goes a line away and back.
     */
    Set<AtspiAddress> shownUnawares(Deadline patience) {
        var unaware = new HashSet<AtspiAddress>();
        if (!findUnaware(unaware, patience)) {
            scroll(patience, bar -> {
                long start = step(bar.get("Value", "CurrentValue"), bar);
                boolean moved = act(bar, LINE_UP) < start;
                if (moved || act(bar, LINE_DOWN) > start) {
                    var _ = act(bar, moved ? LINE_DOWN : LINE_UP);
                }
            });
            var _ = findUnaware(unaware, patience);
        }
        return unaware;
    }

    /** Tells whether all of them have a place. */
    private boolean findUnaware(Set<AtspiAddress> unaware, Deadline patience) {
        var requests = new AtspiRequests(program, patience);
        var unplaced = new ArrayList<AtspiAddress>();
        unaware.clear();
        askUnaware(requests, document, DEEPEST, element -> {
            unaware.add(element);
            requests.ask(element.call("Component", "GetExtents", "u", 0), box -> {
                if (box.at(2).number() <= 1) {
                    unplaced.add(element);
                }
            });
        });
        return !requests.finish() || unplaced.isEmpty();
    }

    private static void askUnaware(
            AtspiRequests requests, AtspiAddress container, int levels, Consumer<AtspiAddress> each) {
        requests.ask(
                container.call("GetChildren"),
                all -> AtspiAddress.allOf(all)
                        .map(AtspiNode::new)
                        .forEach(child -> requests.askStates(child, () -> {
                            if (!child.has(AtspiState.SHOWING)) {
                                each.accept(child.address);
                            }
                            if (levels > 0 && !child.has(AtspiState.MULTI_LINE)) {
                                askUnaware(requests, child.address, levels - 1, each);
                            }
                        })));
    }

    private void scroll(Deadline patience, Consumer<AtspiAddress> byBar) {
        // A second read would find the view elsewhere, and leave it there.
        while (!program.scrolling.tryAcquire()) {
            if (patience.expired()) {
                return;
            }
            patience.idle(TURN);
        }
        try {
            AtspiRequests requests = fresh();
            AtspiAddress.of(requests.answer(document.get("Parent"))).stream()
                    .flatMap(pane -> AtspiAddress.allOf(requests.answer(pane.call("GetChildren"))))
                    .map(requests::read)
                    .filter(node -> node.role() == ElementRole.SCROLL_BAR && node.has(AtspiState.VERTICAL))
                    .findFirst()
                    .ifPresent(bar -> byBar.accept(bar.address));
        } finally {
            program.scrolling.release();
        }
    }

    private void leaf(AtspiAddress bar, Deadline patience) {
        long start = step(bar.get("Value", "CurrentValue"), bar);
        long page = 0;
        for (long now = start, before = -1;
                now > before
                        && !patience.expired()
                        && patience.cancellation().reason().isEmpty(); ) {
            before = now;
            now = act(bar, PAGE_DOWN);
            page = Math.max(page, now - before);
        }
        // The bar can be set to the top and to nothing else.
        long now = step(bar.set("Value", "CurrentValue", 0), bar);
        for (long before = -1; now > before && now + page <= start && now < start; ) {
            before = now;
            now = act(bar, PAGE_DOWN);
            page = Math.max(page, now - before);
        }
        for (long before = -1; now > before && now < start; ) {
            before = now;
            now = act(bar, LINE_DOWN);
        }
    }

    private long act(AtspiAddress bar, int action) {
        return step(bar.call("Action", "DoAction", "i", action), bar);
    }

    /** Scrolls, lays out what has come into view, and asks what has left it. Returns where the view then is. */
    private long step(DbusCall scrolling, AtspiAddress bar) {
        AtspiRequests requests = fresh();
        var _ = requests.answer(scrolling);
        var shown = new ArrayList<AtspiAddress>();
        AtspiDocumentFlow.askShown(requests, document, paragraph -> {
            shown.add(paragraph);
            requests.ask(paragraph.call("Text", "GetOffsetAtPoint", "iiu", 1, 0, OWN_COORDINATES), _ -> {});
        });
        requests.require();
        if (!shown.isEmpty()) {
            askBack(requests, firstOf(shown, requests), passed + 1);
            passed = shown.size();
        }
        return requests.answer(bar.get("Value", "CurrentValue")).number();
    }

    /** A table's paragraphs lie deeper, and so are met later than those that follow it. */
    private static AtspiAddress firstOf(List<AtspiAddress> shown, AtspiRequests requests) {
        var later = new HashSet<AtspiAddress>();
        shown.forEach(one -> AtspiDocumentFlow.askNeighbour(requests, one, AtspiDocumentFlow.FLOWS_TO, later::add));
        requests.require();
        return shown.stream().filter(one -> !later.contains(one)).findFirst().orElse(shown.getFirst());
    }

    private void askBack(AtspiRequests requests, AtspiAddress from, int count) {
        AtspiDocumentFlow.askNeighbour(requests, from, AtspiDocumentFlow.FLOWS_FROM, earlier -> {
            requests.ask(lengthOf(earlier), length -> {
                if (length.number() == 0) {
                    program.emptyParagraphs.put(earlier, true);
                }
            });
            if (count > 1) {
                askBack(requests, earlier, count - 1);
            }
        });
    }

    private AtspiRequests fresh() {
        return new AtspiRequests(program, Deadline.after(PATIENCE));
    }

    private static DbusCall lengthOf(AtspiAddress paragraph) {
        return paragraph.get("Text", "CharacterCount");
    }
}
