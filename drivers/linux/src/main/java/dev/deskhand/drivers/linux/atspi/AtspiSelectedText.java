package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.drivers.linux.dbus.DbusValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Reads what is selected in some elements' text. */
record AtspiSelectedText(AtspiRequests requests) {
    private static final int MOST_PIECES = 100;

    List<String> in(List<AtspiAddress> elements) {
        var selecting = new ArrayList<AtspiAddress>();
        for (AtspiAddress element : elements) {
            requests.ask(element.call("Text", "GetNSelections"), count -> {
                selecting.addAll(Collections.nCopies(Math.clamp(count.number(), 0, MOST_PIECES), element));
            });
        }
        requests.require();
        var pieces = new ArrayList<String>();
        for (int i = 0, index = 0; i < selecting.size(); i++) {
            AtspiAddress element = selecting.get(i);
            index = i > 0 && selecting.get(i - 1).equals(element) ? index + 1 : 0;
            DbusValue span = requests.answers(element.call("Text", "GetSelection", "i", index));
            int start = Math.min(span.at(0).integer(), span.at(1).integer());
            int end = Math.max(span.at(0).integer(), span.at(1).integer());
            if (start >= 0 && end > start) {
                requests.ask(element.call("Text", "GetText", "ii", start, end), text -> pieces.add(text.text()));
            }
        }
        requests.require();
        return pieces;
    }
}
