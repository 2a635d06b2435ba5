package dev.deskhand.drivers.linux.atspi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.drivers.linux.dbus.DbusCall;
import dev.deskhand.drivers.linux.dbus.DbusValue;

/** Puts text where typing would: over the selection, or at the caret. */
record AtspiTextInsertion(AtspiRequests requests, AtspiAddress field) {
    void of(String text) {
        int at = requests.answer(field.get("Text", "CaretOffset")).integer();
        if (requests.answer(field.call("Text", "GetNSelections")).number() > 0) {
            DbusValue selection = requests.answers(field.call("Text", "GetSelection", "i", 0));
            at = selection.at(0).integer();
            change(field.call(
                    "EditableText", "DeleteText", "ii", at, selection.at(1).integer()));
        }
        // Qt counts UTF-16 units throughout; the others count characters, but the length of new text in bytes.
        boolean qt = requests.toolkit == AtspiToolkit.QT;
        int end = at + (qt ? text.length() : Texts.length(text));
        change(field.call(
                "EditableText", "InsertText", "isi", at, text, qt ? text.length() : text.getBytes(UTF_8).length));
        change(field.call("Text", "SetCaretOffset", "i", end));
        if (!change(field.call("Text", "GetText", "ii", at, end)).text().equals(text)) {
            throw unknown();
        }
    }

    private DbusValue change(DbusCall request) {
        try {
            return requests.answer(request);
        } catch (Failure _) {
            throw unknown();
        }
    }

    private static Failure unknown() {
        return new Failure(
                Code.EFFECT_UNKNOWN,
                "the text was handed to the field, which does not show it as it was given",
                "look at the field before typing again");
    }
}
