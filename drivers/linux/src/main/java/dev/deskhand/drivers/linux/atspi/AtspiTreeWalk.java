package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementTree.Cut;
import dev.deskhand.desktop.driver.ElementTree.Rest;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.drivers.linux.dbus.DbusValue;
import dev.deskhand.ui.tree.CellRange;
import dev.deskhand.ui.tree.ElementRole;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads the elements below some that are known, a level at a time, within a query's limits. */
final class AtspiTreeWalk {
    /** More children than this are never asked for in one answer. */
    private static final int WIDE = 400;

    /** A part of a program with more elements than this is worth the bulk read of the whole program. */
    private static final int WORTH_CACHE = 120;

    /** The time to allow for each child that is asked for by its index, so that one list does not use it all. */
    private static final int MILLIS_EACH = 4;

    /** A bulk read may have been slow only because the machine was busy, so it is tried again later. */
    private static final Duration CACHE_PAUSE = Duration.ofSeconds(30);

    private static final Set<ElementRole> IN_DOCUMENTS = EnumSet.of(
            ElementRole.TEXT_AREA, ElementRole.HEADING, ElementRole.GROUP, ElementRole.TABLE, ElementRole.TABLE_CELL);

    private record ParentAndChild(AtspiNode parent, AtspiNode child) {}

    final Set<Cut> cuts = EnumSet.noneOf(Cut.class);
    int offscreen;

    /** The sheets and documents that were read only in part. */
    final Map<AtspiAddress, Rest> partial = new LinkedHashMap<>();

    private final AtspiRequests requests;
    private final TreeQuery query;
    private final Deadline call;
    private final AtspiVisibility visibility;
    private final Set<AtspiAddress> met = new HashSet<>();
    private final Map<AtspiAddress, Set<AtspiAddress>> flowing = new HashMap<>();
    private final Set<AtspiAddress> paragraphs = new HashSet<>();
    private AtspiCache cache = AtspiCache.NONE;
    private boolean cacheTried;
    private int room;

    AtspiTreeWalk(AtspiRequests requests, TreeQuery query, Deadline call) {
        this.requests = requests;
        this.query = query;
        this.call = call;
        this.visibility = new AtspiVisibility(requests);
        this.room = query.maxNodes();
        // LibreOffice leaves freed elements of closed dialogs in its cache, and crashes when that is read.
        this.cacheTried = requests.toolkit == AtspiToolkit.QT
                || requests.program.isLibreOffice()
                || !requests.program.cachePause.expired();
    }

    /** Whether time sufficed. */
    boolean readCache() {
        if (cacheTried) {
            return true;
        }
        cacheTried = true;
        Optional<AtspiCache> answer = AtspiCache.read(requests);
        requests.program.cachePause = Deadline.after(answer.isEmpty() ? CACHE_PAUSE : Duration.ZERO);
        cache = answer.orElse(AtspiCache.NONE);
        return answer.isPresent();
    }

    void below(AtspiNode start) {
        met.add(start.address);
        descend(start);
        if (!query.offscreen()) {
            dropUnseen(start);
        }
    }

    /** Drops the containers that were kept for what they might show, and showed nothing. */
    private void dropUnseen(AtspiNode parent) {
        parent.children.forEach(this::dropUnseen);
        int before = parent.children.size();
        if (parent.role() != ElementRole.APPLICATION) {
            parent.children.removeIf(child -> !child.shown && child.children.isEmpty());
        }
        offscreen += before - parent.children.size();
    }

    private void descend(AtspiNode start) {
        for (List<AtspiNode> level = List.of(start); !level.isEmpty(); ) {
            var next = new ArrayList<ParentAndChild>();
            level.forEach(this::followFlow);
            level.forEach(node -> list(node, next));
            boolean inTime = requests.finish() && (met.size() <= WORTH_CACHE || readCache());
            if (inTime) {
                next.forEach(this::describe);
                inTime = requests.finish();
            }
            if (inTime) {
                next.stream()
                        .filter(pair -> pair.child.exists() && pair.parent.drawn)
                        .forEach(pair -> visibility.measure(pair.child));
                inTime = requests.finish();
            }
            if (!inTime) {
                cuts.add(Cut.TIME);
                return;
            }
            level = next.stream().filter(this::admit).map(ParentAndChild::child).toList();
        }
    }

    private void followFlow(AtspiNode node) {
        if (AtspiRoles.isPresentation(node)
                || (requests.toolkit == AtspiToolkit.GTK4 && AtspiRoles.isFullListView(node))) {
            partial.put(node.address, Rest.UNEXPOSED);
        } else if (AtspiRoles.isPaged(node) && !query.offscreen()) {
            partial.put(node.address, Rest.READABLE);
        } else if (AtspiRoles.isPaged(node) && node.depth < query.maxDepth() && wantsAny(IN_DOCUMENTS)) {
            // A long document gets most of the call's time, and the walk its own after that.
            long start = System.nanoTime();
            var flow = AtspiDocumentFlow.whole(
                    requests.program,
                    node.address,
                    room,
                    call.within(call.remaining().multipliedBy(3).dividedBy(5)));
            requests.extendBy(Duration.ofNanos(System.nanoTime() - start), call);
            flow.cut().ifPresent(cuts::add);
            partial.put(
                    node.address, flow.children.isEmpty() || cuts.contains(Cut.TIME) ? Rest.UNEXPOSED : Rest.MARGINS);
            flowing.putAll(flow.children);
            paragraphs.addAll(flow.paragraphs);
        }
        if (AtspiRoles.isPaged(node) && node.shown && node.depth < query.maxDepth() && wantsAny(IN_DOCUMENTS)) {
            requests.showing.addAll(new AtspiDocumentLeafing(requests.program, node.address).shownUnawares(call));
        }
    }

    /** A search for a button need not go through a document's pages or a sheet's cells. */
    private boolean wantsAny(Set<ElementRole> roles) {
        return !Collections.disjoint(query.valued(), roles);
    }

    private void list(AtspiNode parent, List<ParentAndChild> next) {
        if (parent.childCount == 0 && !flowing.containsKey(parent.address)) {
            return;
        }
        if (parent.depth >= query.maxDepth()) {
            cuts.add(Cut.DEPTH);
            return;
        }
        Set<AtspiAddress> inFlow = flowing.get(parent.address);
        if (inFlow != null) {
            // Pictures, frames and headers are no part of the flow.
            requests.ask(parent.address.call("GetChildren"), shown -> {
                AtspiAddress.allOf(shown).forEach(inFlow::add);
                adoptAll(parent, List.copyOf(inFlow), next);
            });
            return;
        }
        // GTK 4 counts and numbers children that it does not expose.
        Optional<List<AtspiAddress>> known =
                requests.toolkit == AtspiToolkit.GTK4 ? Optional.empty() : cache.children(parent);
        if (known.isPresent()) {
            adoptAll(parent, known.get(), next);
        } else if (parent.childCount > 0) {
            ask(parent, next);
        } else {
            // The bulk answer gives no count for a container that makes its children on demand.
            requests.ask(parent.address.get("ChildCount"), count -> {
                parent.childCount = (int) Math.max(0, count.number());
                ask(parent, next);
            });
        }
    }

    private void ask(AtspiNode parent, List<ParentAndChild> next) {
        if (AtspiSheetView.isSheet(parent)) {
            partial.put(parent.address, Rest.READABLE);
            var view = new AtspiSheetView(requests, parent.address);
            parent.visiblePart()
                    .filter(_ -> wantsAny(Set.of(ElementRole.TABLE_CELL)))
                    .ifPresent(area -> view.find(parent.asReported(area), () -> askCells(parent, view, next)));
        } else if (parent.childCount <= WIDE) {
            requests.ask(
                    parent.address.call("GetChildren"),
                    children -> adoptAll(
                            parent,
                            IntStream.range(0, children.size())
                                    .boxed()
                                    .flatMap(index -> childAt(parent, index, children.at(index)).stream())
                                    .toList(),
                            next));
        } else if (query.offscreen()) {
            askByIndex(parent, 0, parent.childCount, next);
        } else {
            var finder = new AtspiVisibleRangeFinder(requests, parent, (from, to) -> {
                // Column headers come first, wherever the list is scrolled to.
                int headers = Math.min(from, AtspiVisibleRangeFinder.MARGIN);
                offscreen += Math.min(
                        parent.childCount - (to - from) - headers, Integer.MAX_VALUE - offscreen - query.maxNodes());
                askByIndex(parent, 0, headers, next);
                askByIndex(parent, from, to, next);
            });
            finder.find();
        }
    }

    private void askCells(AtspiNode sheet, AtspiSheetView view, List<ParentAndChild> next) {
        int left = grant(view.rows.size() * view.columns.size());
        for (int row : view.rows) {
            for (int column : view.columns) {
                if (left-- > 0) {
                    AtspiAddress cell = AtspiCellLocator.address(sheet.address, row, column);
                    requests.ask(
                            AtspiCellLocator.objectAt(sheet.address, row, column),
                            answer -> AtspiAddress.of(answer).ifPresent(object -> {
                                requests.cells.remember(cell, object);
                                var node = new AtspiNode(cell);
                                node.depth = sheet.depth + 1;
                                node.name = CellRange.cell(row, column).toString();
                                next.add(new ParentAndChild(sheet, node));
                            }));
                }
            }
        }
    }

    private void askByIndex(AtspiNode parent, int from, int to, List<ParentAndChild> next) {
        int affordable = (int) Math.min(to - from, query.maxTime().toMillis() / MILLIS_EACH);
        if (affordable < to - from) {
            cuts.add(Cut.TIME);
        }
        int granted = grant(affordable);
        for (int index = from; index < from + granted; index++) {
            int place = index;
            requests.ask(
                    parent.address.call("Accessible", "GetChildAtIndex", "i", index),
                    child -> childAt(parent, place, child).ifPresent(address -> adopt(parent, address, next)));
        }
    }

    private Optional<AtspiAddress> childAt(AtspiNode parent, int index, DbusValue reference) {
        Optional<AtspiAddress> object = AtspiAddress.of(reference);
        if (object.isEmpty()
                || requests.toolkit != AtspiToolkit.QT
                || !AtspiRoles.isTreeOrTable(parent)
                || !parent.offers("Table")) {
            return object;
        }
        AtspiAddress cell = AtspiCellLocator.address(parent.address, index);
        requests.cells.remember(cell, object.get());
        return Optional.of(cell);
    }

    private void adoptAll(AtspiNode parent, List<AtspiAddress> children, List<ParentAndChild> next) {
        List<AtspiAddress> wanted = query.offscreen()
                ? children
                : children.stream().filter(this::mayShow).toList();
        offscreen += children.size() - wanted.size();
        wanted.subList(0, grant(wanted.size())).forEach(child -> adopt(parent, child, next));
    }

    /** Spends no room on what the bulk answer already shows to be off screen. */
    private boolean mayShow(AtspiAddress address) {
        var node = new AtspiNode(address);
        return !cache.describe(node, requests)
                || visibility.claimsToShow(node)
                || leadsOn(node)
                || node.role().isWindow();
    }

    /** One long list may take only half of the room that is left, so that what lies deeper is read too. */
    private int grant(int wanted) {
        int granted = wanted <= room ? wanted : wanted > WIDE ? room / 2 : room;
        room -= granted;
        if (granted < wanted) {
            cuts.add(Cut.NODES);
        }
        return granted;
    }

    private void adopt(AtspiNode parent, AtspiAddress address, List<ParentAndChild> next) {
        if (met.add(address)) {
            var child = new AtspiNode(address);
            child.depth = parent.depth + 1;
            next.add(new ParentAndChild(parent, child));
        }
    }

    private void describe(ParentAndChild pair) {
        AtspiNode node = pair.child;
        if (AtspiCellLocator.isSheetCell(node.address)) {
            requests.askStates(node, () -> AtspiRoles.describeAsText(node, AtspiRoles.TABLE_CELL));
        } else if (paragraphs.contains(node.address)) {
            requests.askStates(node, () -> {
                if (node.has(AtspiState.SHOWING)) {
                    requests.askFacts(node);
                } else {
                    requests.ask(node.address.call("GetRole"), role -> AtspiRoles.describeAsText(node, role.integer()));
                }
            });
        } else if (!cache.describe(node, requests)) {
            requests.askStates(node, () -> {
                if (query.offscreen()
                        || visibility.claimsToShow(node)
                        || visibility.mayHoldViewport(pair.parent)
                        || pair.parent.role() == ElementRole.APPLICATION) {
                    requests.askFacts(node);
                } else {
                    offscreen++;
                }
            });
        }
    }

    private boolean admit(ParentAndChild pair) {
        AtspiNode node = pair.child;
        if (!node.exists()) {
            if (paragraphs.contains(node.address)) {
                // The document was scrolled or laid out anew meanwhile.
                cuts.add(Cut.TIME);
            }
            return false;
        }
        visibility.judge(node, pair.parent);
        if (AtspiRoles.isSpareMenuBar(node)) {
            return false;
        }
        boolean mayHoldShown = node.drawn && node.childCount != 0 && (visibility.claimsToShow(node) || leadsOn(node));
        boolean openWindow = pair.parent.role() == ElementRole.APPLICATION && node.has(AtspiState.VISIBLE);
        if (query.offscreen() || node.shown || mayHoldShown || openWindow) {
            pair.parent.children.add(node);
            return true;
        }
        offscreen++;
        return false;
    }

    private boolean leadsOn(AtspiNode node) {
        return requests.toolkit.isWeb() && node.has(AtspiState.VISIBLE) && cache.holdsSomethingShowing(node);
    }
}
