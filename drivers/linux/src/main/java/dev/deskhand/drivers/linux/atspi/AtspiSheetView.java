package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.drivers.linux.dbus.DbusValue;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.CellRange;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Finds the rows and columns of a spreadsheet that are on screen, by asking what lies at some points of it. */
final class AtspiSheetView {
    /** No table that keeps its cells has as many as this. */
    private static final int SHEET_CELLS = 1 << 24;

    private static final int SHEET_DOCUMENT = 92;

    /** In pixels. A row or column narrower than this is taken for a hidden one. */
    private static final int NARROWEST = 6;

    final NavigableSet<Integer> rows = new TreeSet<>();
    final NavigableSet<Integer> columns = new TreeSet<>();

    private final AtspiRequests requests;
    private final AtspiAddress sheet;
    private int open;

    AtspiSheetView(AtspiRequests requests, AtspiAddress sheet) {
        this.requests = requests;
        this.sheet = sheet;
    }

    static boolean isSheet(AtspiNode node) {
        return node.childCount >= SHEET_CELLS && node.offers("Table");
    }

    /** Whether it has the states of a frozen or split sheet's pane, which denies that it is on screen. */
    static boolean mayBePane(AtspiNode node) {
        return node.has(AtspiState.VISIBLE)
                && node.has(AtspiState.EDITABLE)
                && !node.has(AtspiState.SHOWING)
                && !node.has(AtspiState.MULTI_LINE);
    }

    /** Corrects the states of such a pane, and of the table in it. */
    static void askIfPane(AtspiRequests requests, AtspiNode node, Runnable then) {
        boolean table = node.has(AtspiState.MANAGES_DESCENDANTS);
        requests.ask(table ? node.address.get("ChildCount") : node.address.call("GetRole"), answer -> {
            if (table ? answer.number() >= SHEET_CELLS : answer.number() == SHEET_DOCUMENT) {
                node.states |= AtspiState.SHOWING.bit();
            }
            then.run();
        });
    }

    /** Queues the questions; {@code then} runs once the rows and columns are known. */
    void find(Rect area, Runnable then) {
        int left = area.x() + 1;
        int top = area.y() + 1;
        int right = area.x() + area.w() - 2;
        int bottom = area.y() + area.h() - 2;
        // The sheet's last row or column may end before the window does.
        probe(List.of(new Point(left, top), new Point(right, top), new Point(left, bottom)), () -> {
            var more = new ArrayList<Point>();
            if (!fillIn(rows, area.h())) {
                IntStream.iterate(top, y -> y < bottom, y -> y + NARROWEST).forEach(y -> more.add(new Point(left, y)));
            }
            if (!fillIn(columns, area.w())) {
                IntStream.iterate(left, x -> x < right, x -> x + NARROWEST).forEach(x -> more.add(new Point(x, top)));
            }
            probe(more, then);
        });
    }

    /** Adds those between the first and the last, unless they are too many to fit, as under a filter. */
    private static boolean fillIn(NavigableSet<Integer> ends, int pixels) {
        if (ends.size() < 2 || ends.last() - ends.first() > pixels / (2 * NARROWEST)) {
            return false;
        }
        IntStream.range(ends.first(), ends.last()).forEach(ends::add);
        return true;
    }

    private void probe(List<Point> points, Runnable then) {
        if (points.isEmpty()) {
            then.run();
            return;
        }
        open = points.size();
        Consumer<DbusValue> named = name -> {
            // A cell's index overflows far down a sheet, and its name does not.
            CellRange.inName(name.text()).ifPresent(cell -> {
                rows.add(cell.row());
                columns.add(cell.column());
            });
            if (--open == 0) {
                then.run();
            }
        };
        for (Point point : points) {
            requests.ask(
                    sheet.call(
                            "Component", "GetAccessibleAtPoint", "iiu", point.x(), point.y(), requests.coordinates()),
                    hit -> AtspiAddress.of(hit)
                            .ifPresentOrElse(
                                    cell -> requests.ask(cell.get("Name"), named), () -> named.accept(DbusValue.NONE)));
        }
    }
}
