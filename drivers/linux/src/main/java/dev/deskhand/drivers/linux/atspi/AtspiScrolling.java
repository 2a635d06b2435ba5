package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.dbus.DbusValue;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.ElementRole;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Brings an element into view by the scroll bars around it, for the toolkits that cannot be asked to. */
record AtspiScrolling(AtspiRequests requests, AtspiAddress target, Deadline deadline) {
    private static final int MOST_CHILDREN = 6;
    private static final int MOST_PAGES = 2000;
    private static final int MOST_CORRECTIONS = 6;

    /** GTK 4 moves what it has scrolled only when it next draws. */
    private static final Duration FRAME = Duration.ofMillis(20);

    private static final int MOST_FRAMES = 25;

    /** One bar, and the area that it scrolls. */
    private record Bar(AtspiAddress address, boolean vertical, Rect view) {}

    /** Whether anything was scrolled, and the element is then on screen. */
    boolean reveal() {
        List<AtspiNode> path = new AtspiAncestry(requests).placed(target);
        if (!path.getLast().has(AtspiState.VISIBLE) && requests.toolkit != AtspiToolkit.QT) {
            return false;
        }
        for (AtspiNode around : path.subList(0, path.size() - 1).reversed()) {
            for (Bar bar : around.shown ? barsOf(around) : List.<Bar>of()) {
                double before = valueOf(bar, "CurrentValue");
                if (place().isPresent() ? approach(bar, before) : search(bar)) {
                    if (isShown()) {
                        return true;
                    }
                } else {
                    move(bar, before);
                }
            }
        }
        return false;
    }

    /** Qt keeps each bar in a container of its own. */
    private List<Bar> barsOf(AtspiNode area) {
        Rect view = area.extents;
        if (view == null || (requests.toolkit != AtspiToolkit.QT && !AtspiRoles.clips(area))) {
            return List.of();
        }
        return childrenOf(area).stream()
                .flatMap(child -> child.role() == ElementRole.GROUP && child.childCount == 1
                        ? childrenOf(child).stream()
                        : Stream.of(child))
                .filter(child -> child.role() == ElementRole.SCROLL_BAR)
                // LibreOffice's own bars, which have actions, jump to their start whatever value they are given.
                .filter(child -> !requests.program.isLibreOffice() || !child.offers("Action"))
                .map(child -> new Bar(rangeOf(child), isVertical(child), view))
                .filter(bar -> valueOf(bar, "MaximumValue") > valueOf(bar, "MinimumValue"))
                .sorted(Comparator.comparing(bar -> !bar.vertical))
                .toList();
    }

    /** GTK 4 keeps the value in a part of the bar. */
    private AtspiAddress rangeOf(AtspiNode bar) {
        return bar.offers("Value")
                ? bar.address
                : childrenOf(bar).stream().findFirst().orElse(bar).address;
    }

    /** Qt 5 tells only by the bar's shape. */
    private boolean isVertical(AtspiNode bar) {
        return bar.has(AtspiState.VERTICAL)
                || placeOf(bar.address).filter(own -> own.h() > own.w()).isPresent();
    }

    private List<AtspiNode> childrenOf(AtspiNode parent) {
        return parent.childCount > MOST_CHILDREN
                ? List.of()
                : AtspiAddress.allOf(requests.answer(parent.address.call("GetChildren")))
                        .map(requests::read)
                        .toList();
    }

    /** A bar counts pixels or rows, so how far one unit goes is learnt from each move. */
    private boolean approach(Bar bar, double start) {
        double value = start;
        double pixelsEach = 1;
        for (int round = 0; round < MOST_CORRECTIONS; round++) {
            int gap = gap(bar);
            if (Math.abs(gap) < (bar.vertical ? bar.view.h() : bar.view.w()) * 2 / 5) {
                return true;
            }
            move(bar, Math.clamp(value + gap / pixelsEach, valueOf(bar, "MinimumValue"), valueOf(bar, "MaximumValue")));
            double moved = valueOf(bar, "CurrentValue") - value;
            for (int frame = 0; moved != 0 && frame < MOST_FRAMES && gap(bar) == gap; frame++) {
                deadline.idle(FRAME);
            }
            if (moved == 0 || gap(bar) == gap) {
                return moved == 0;
            }
            pixelsEach = (gap - gap(bar)) / moved;
            value += moved;
        }
        return true;
    }

    /** From the middle of the view to that of the element. */
    private int gap(Bar bar) {
        Point gap = place().map(own -> own.center().minus(bar.view.center())).orElse(new Point(0, 0));
        return bar.vertical ? gap.y() : gap.x();
    }

    /** GTK 3 gives no place for what is scrolled away, so the pages are gone through. */
    private boolean search(Bar bar) {
        double last = valueOf(bar, "MaximumValue");
        double step = (bar.vertical ? bar.view.h() : bar.view.w()) * 0.7;
        double value = valueOf(bar, "MinimumValue");
        for (int page = 0;
                page < MOST_PAGES && value < last + step && requests.toolkit == AtspiToolkit.GTK3;
                page++, value += step) {
            move(bar, value);
            if (place().isPresent()) {
                return approach(bar, valueOf(bar, "CurrentValue"));
            }
        }
        return false;
    }

    private Optional<Rect> place() {
        return placeOf(target);
    }

    private Optional<Rect> placeOf(AtspiAddress element) {
        DbusValue box = requests.answer(element.call("Component", "GetExtents", "u", requests.coordinates()));
        var own = new Rect(
                (int) box.at(0).number(),
                (int) box.at(1).number(),
                box.at(2).integer(),
                box.at(3).integer());
        return Optional.of(own)
                .filter(_ -> own.hasArea() && own.x() != Integer.MIN_VALUE && own.y() != Integer.MIN_VALUE);
    }

    private boolean isShown() {
        return new AtspiAncestry(requests).placed(target).getLast().shown;
    }

    private double valueOf(Bar bar, String property) {
        return requests.answer(bar.address.get("Value", property)).fraction().orElse(0);
    }

    private void move(Bar bar, double value) {
        var _ = requests.answer(bar.address.set("Value", "CurrentValue", value));
    }
}
