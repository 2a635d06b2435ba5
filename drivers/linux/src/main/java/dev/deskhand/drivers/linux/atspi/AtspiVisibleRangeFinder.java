package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.ui.geometry.Rect;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;

/** Finds which children of a very long list are on screen, by asking what lies at some points of it. */
final class AtspiVisibleRangeFinder {
    /** How many children are added at each end, for the row that the points only just missed. */
    static final int MARGIN = 32;

    private static final int STEPS = 12;
    private static final int INSET = 8;
    private static final int MOST_LEVELS = 12;

    /** Takes the children from one index up to, but without, another. */
    interface Range {
        void take(int from, int to);
    }

    private final AtspiRequests requests;
    private final AtspiNode list;
    private final Range range;
    private final IntSummaryStatistics hits = new IntSummaryStatistics();
    private int open;

    AtspiVisibleRangeFinder(AtspiRequests requests, AtspiNode list, Range range) {
        this.requests = requests;
        this.list = list;
        this.range = range;
    }

    void find() {
        list.visiblePart().map(list::asReported).ifPresentOrElse(this::start, this::conclude);
    }

    private void start(Rect area) {
        List<Integer> columns = List.of(area.x() + INSET, area.center().x(), area.x() + area.w() - 3 * INSET);
        open = columns.size() * (STEPS + 1);
        for (int step = 0; step <= STEPS; step++) {
            int y = area.y() + 1 + (area.h() - 3) * step / STEPS;
            for (int x : columns) {
                requests.ask(
                        list.address.call("Component", "GetAccessibleAtPoint", "iiu", x, y, requests.coordinates()),
                        hit -> climb(AtspiAddress.of(hit), MOST_LEVELS));
            }
        }
    }

    /** Some toolkits answer with the deepest element, not with the list's own child. */
    private void climb(Optional<AtspiAddress> hit, int levels) {
        if (hit.isEmpty() || hit.get().equals(list.address) || levels == 0) {
            done();
            return;
        }
        requests.ask(hit.get().get("Parent"), reference -> {
            Optional<AtspiAddress> parent = AtspiAddress.of(reference);
            if (parent.equals(Optional.of(list.address))) {
                requests.ask(hit.get().call("GetIndexInParent"), index -> {
                    if (index.isPresent() && index.number() >= 0 && index.number() < list.childCount) {
                        hits.accept(index.integer());
                    }
                    done();
                });
            } else {
                climb(parent, levels - 1);
            }
        });
    }

    private void done() {
        if (--open == 0) {
            conclude();
        }
    }

    private void conclude() {
        if (hits.getCount() == 0) {
            // With nothing to go by, all are read, as far as the limits allow.
            range.take(0, list.childCount);
            return;
        }
        long margin = (long) MARGIN + (hits.getMax() - hits.getMin()) / STEPS;
        range.take((int) Math.max(0, hits.getMin() - margin), (int) Math.min(list.childCount, hits.getMax() + margin));
    }
}
