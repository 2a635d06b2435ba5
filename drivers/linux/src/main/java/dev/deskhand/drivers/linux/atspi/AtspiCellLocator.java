package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.drivers.linux.dbus.DbusCall;
import dev.deskhand.drivers.linux.dbus.DbusValue;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A spreadsheet makes a new object each time that it is asked for a cell, and so do Qt's trees. So a cell goes by an
 * address of ours, made of its table's and its place, and this finds an object for it when it is asked something.
 */
final class AtspiCellLocator {
    private static final String MARK = "/cell/";
    private static final Pattern PLACE = Pattern.compile("(.+)" + MARK + "(?:(\\d{1,9})_(\\d{1,9})|n(\\d{1,9}))");

    private final Map<String, String> objects = new HashMap<>();

    static AtspiAddress address(AtspiAddress table, int row, int column) {
        return new AtspiAddress(table.bus(), table.path() + MARK + row + "_" + column);
    }

    /** For a table whose headers are children too. */
    static AtspiAddress address(AtspiAddress table, int index) {
        return new AtspiAddress(table.bus(), table.path() + MARK + "n" + index);
    }

    static boolean isSheetCell(AtspiAddress address) {
        return address.path().contains(MARK) && !address.path().contains(MARK + "n");
    }

    static DbusCall objectAt(AtspiAddress table, int row, int column) {
        return table.call("Table", "GetAccessibleAt", "ii", row, column);
    }

    void remember(AtspiAddress cell, AtspiAddress object) {
        objects.put(cell.path(), object.path());
    }

    /** The same request, to an object that the program knows. {@code ask} waits for one answer. */
    DbusCall located(DbusCall request, Function<DbusCall, DbusValue> ask) {
        if (!request.path().contains(MARK)) {
            return request;
        }
        String path = objects.get(request.path());
        if (path == null) {
            Matcher place = PLACE.matcher(request.path());
            if (!place.matches()) {
                return request;
            }
            var table = new AtspiAddress(request.destination(), place.group(1));
            DbusValue object = ask.apply(
                    place.group(4) != null
                            ? table.call("Accessible", "GetChildAtIndex", "i", Integer.parseInt(place.group(4)))
                            : objectAt(table, Integer.parseInt(place.group(2)), Integer.parseInt(place.group(3))));
            path = AtspiAddress.of(object).map(AtspiAddress::path).orElse(request.path());
            objects.put(request.path(), path);
        }
        return new DbusCall(
                request.destination(),
                path,
                request.type(),
                request.member(),
                request.signature(),
                request.arguments());
    }
}
