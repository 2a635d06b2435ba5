package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.text.Texts;
import dev.deskhand.drivers.linux.dbus.DbusCall;
import dev.deskhand.drivers.linux.dbus.DbusValue;

/** Selects a piece of one element's text, and reads the selection back. */
record AtspiTextSelection(AtspiRequests requests, AtspiAddress holder) {
    /** False if the element does not hold the text that often, or does not show it as selected afterwards. */
    boolean of(String text, int earlier) {
        int length = requests.answer(holder.get("Text", "CharacterCount")).integer();
        String whole = textBetween(0, length);
        int at = whole.indexOf(text);
        for (int passed = 0; passed < earlier && at >= 0; passed++) {
            at = whole.indexOf(text, at + text.length());
        }
        if (at < 0) {
            return false;
        }
        // Some toolkits count UTF-16 units, and others characters.
        boolean units = length == whole.length();
        int start = units ? at : whole.codePointCount(0, at);
        int end = start + (units ? text.length() : Texts.length(text));
        // Moving the caret drops any selection elsewhere in the document.
        var _ = requests.answer(holder.call("Text", "SetCaretOffset", "i", start));
        DbusCall adding = holder.call("Text", "AddSelection", "ii", start, end);
        if (requests.toolkit == AtspiToolkit.GTK4) {
            // GTK 4.8 selects, and never answers.
            requests.program.connectionFor(adding).send(adding).cancel(false);
        } else if (requests.answer(holder.call("Text", "GetNSelections")).number() > 0
                || !requests.answer(adding).isTrue()) {
            var _ = requests.answer(holder.call("Text", "SetSelection", "iii", 0, start, end));
        }
        DbusValue selected = requests.answers(holder.call("Text", "GetSelection", "i", 0));
        int one = selected.at(0).integer();
        int other = selected.at(1).integer();
        return Math.min(one, other) == start && Math.max(one, other) == end;
    }

    private String textBetween(int start, int end) {
        return requests.answer(holder.call("Text", "GetText", "ii", start, end)).text();
    }
}
