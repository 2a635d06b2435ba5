package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.failure.SendTracker;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.drivers.common.accessibility.AccessibilityFailures;
import dev.deskhand.drivers.common.accessibility.AccessibleValues;
import dev.deskhand.drivers.linux.dbus.DbusCall;
import dev.deskhand.drivers.linux.dbus.DbusConnection;
import dev.deskhand.drivers.linux.dbus.DbusMessage;
import dev.deskhand.drivers.linux.dbus.DbusValue;
import dev.deskhand.ui.tree.ElementRole;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Works out which call makes one element do what a verb asks, and makes it. */
final class AtspiActions {
    private static final int MOST_ACTIONS = 16;
    private static final int SCROLL_ANYWHERE = 6;
    private static final List<String> PRESSES = List.of(
            "click",
            "press",
            "activate",
            "jump",
            "open",
            "toggle",
            "check",
            "uncheck",
            "switch",
            "select",
            "showmenu",
            "dodefault",
            "clickancestor");

    /** Asking these twice does no harm, so a refusal can be treated as a lack. */
    private static final Set<Verb> REPEATABLE = Set.of(Verb.FOCUS, Verb.REVEAL, Verb.SELECT, Verb.SET_VALUE);

    private final AtspiRequests requests;
    private final AtspiNode node;
    private final List<String> actions = new ArrayList<>();

    /**
     * GTK 3 runs the program's handler inside our call. If that shows a modal dialog, the program answers nothing more,
     * and hangs for good at the next key. Any handler may, so nothing that presses such a widget is ever asked for.
     */
    private boolean hangsInDialogs;

    AtspiActions(AtspiRequests requests, AtspiAddress address) {
        this.requests = requests;
        node = requests.read(address);
        if (!node.exists()) {
            throw AccessibilityFailures.gone();
        }
        hangsInDialogs = requests.toolkit == AtspiToolkit.GTK3;
        if (requests.toolkit.isWeb()) {
            // A browser's file chooser is GTK's.
            requests.ask(
                    address.call("GetAttributes"),
                    given -> hangsInDialogs = given.get("toolkit").text().equals("gtk"));
        }
        // GetActions would be one call, but it gives the names in the user's language.
        long count = node.offers("Action")
                ? requests.answer(address.get("Action", "NActions")).number()
                : 0;
        for (int i = 0; i < Math.min(count, MOST_ACTIONS); i++) {
            requests.ask(
                    address.call("Action", "GetName", "i", i),
                    name -> actions.add(name.text().toLowerCase(Locale.ROOT)));
        }
        requests.require();
    }

    Set<Verb> verbs() {
        return AccessibleValues.those(Verb.class, verb -> request(verb, "0").isPresent());
    }

    boolean perform(Verb verb, String text, Deadline deadline) {
        if (verb == Verb.REVEAL
                && !requests.toolkit.isWeb()
                && new AtspiScrolling(requests, node.address, deadline).reveal()) {
            return true;
        }
        Optional<DbusCall> planned = SendTracker.sendingNothing(() -> request(verb, text));
        if (planned.isEmpty()) {
            return false;
        }
        deadline.check("preparing to act");
        DbusMessage answer = send(planned.get(), deadline).orElse(null);
        if (answer == null) {
            return true;
        }
        boolean accepted =
                answer.ok() && (answer.value().isTrue() || !answer.value().isPresent());
        if (planned.get().member().equals("SelectChild")) {
            return isAlone(planned.get(), accepted);
        } else if (accepted || answer.unsupported() || REPEATABLE.contains(verb)) {
            return accepted;
        }
        if (answer.ok()) {
            throw new Failure(
                    Code.NOT_ACTIONABLE, "the program refused the action", "look at it again, or use action click");
        }
        throw AccessibilityFailures.unconfirmed("answered with an error");
    }

    /** Nothing if the program answers a later question first: it is then inside the action, showing a modal dialog. */
    private Optional<DbusMessage> send(DbusCall request, Deadline deadline) {
        DbusConnection connection = requests.program.connectionFor(request);
        DbusMessage answer;
        try {
            CompletableFuture<DbusMessage> reply = connection.send(request);
            CompletableFuture<DbusMessage> later = connection.send(node.address.call("GetRole"));
            var _ = deadline.await(CompletableFuture.anyOf(reply, later), "acting");
            if (request.member().equals("DoAction")
                    && !reply.isDone()
                    && deadline.await(later, "acting").ok()) {
                reply.cancel(false);
                return Optional.empty();
            }
            answer = deadline.await(reply, "acting");
        } catch (Failure failure) {
            throw AccessibilityFailures.unconfirmed(
                    failure.code() == Code.TIMEOUT ? "did not answer" : "had not answered when the call was stopped");
        }
        if (answer.peerLeft()) {
            throw AccessibilityFailures.unconfirmed("ended without answering");
        }
        return Optional.of(answer);
    }

    private Optional<DbusCall> request(Verb verb, String text) {
        return switch (verb) {
            case INVOKE -> press(PRESSES).filter(_ -> !isQuickButton());
            case TOGGLE ->
                press(List.of("toggle")).or(() -> AtspiRoles.isCheckable(node) ? press(PRESSES) : Optional.empty());
            case EXPAND ->
                action(List.of("expand or contract", node.has(AtspiState.EXPANDED) ? "collapse" : "expand", "showmenu"))
                        .or(() -> node.role().isItem()
                                ? Optional.empty()
                                : onlyOpens() ? action(PRESSES) : press(PRESSES));
            case SELECT -> select();
            case SET_VALUE -> setValue(text);
            case FOCUS -> component("GrabFocus").filter(_ -> node.has(AtspiState.FOCUSABLE));
            case REVEAL -> component("ScrollTo").map(request -> request.with("u", SCROLL_ANYWHERE));
        };
    }

    /** Qt Quick 6.4 accepts a press on a button and does nothing. Its windows, unlike Qt's widgets, have no actions. */
    private boolean isQuickButton() {
        if (requests.toolkit != AtspiToolkit.QT || node.role() != ElementRole.BUTTON) {
            return false;
        }
        return Stream.iterate(parent(node), Optional::isPresent, above -> above.flatMap(this::parent))
                .limit(TreeQuery.DEEPEST)
                .map(Optional::orElseThrow)
                .takeWhile(above -> above.role() != ElementRole.APPLICATION)
                .reduce((_, outer) -> outer)
                .filter(window -> !window.offers("Action"))
                .isPresent();
    }

    private Optional<DbusCall> component(String member) {
        // GTK 4 has the methods, and refuses every call.
        return node.offers("Component") && requests.toolkit != AtspiToolkit.GTK4
                ? Optional.of(node.address.call("Component", member))
                : Optional.empty();
    }

    private Optional<DbusCall> setValue(String text) {
        if (takesOnlyKeys()) {
            return Optional.empty();
        }
        if (node.role().isRange() && node.offers("Value")) {
            return Optional.of(node.address.set("Value", "CurrentValue", AccessibleValues.number(text)));
        }
        return node.offers("EditableText")
                ? Optional.of(node.address.call("EditableText", "SetTextContents", "s", text))
                : Optional.empty();
    }

    /**
     * Firefox accepts a field's new text and drops it. LibreOffice's combo boxes, and those of any toolbar, show it and
     * apply it only at a key; so do the spin fields of Qt's toolbars.
     */
    private boolean takesOnlyKeys() {
        if (requests.toolkit == AtspiToolkit.GECKO) {
            return !hangsInDialogs && node.role() != ElementRole.SLIDER;
        }
        if (requests.toolkit == AtspiToolkit.SWING) {
            // Its bridge drops a spinner's number.
            return node.role() == ElementRole.SPIN_BUTTON;
        }
        boolean field = node.role() == ElementRole.TEXT_FIELD;
        if (requests.program.isLibreOffice()) {
            return field
                    && parent(node)
                            .filter(box -> AtspiOfficeComboBox.isOne(requests, box))
                            .isPresent();
        }
        boolean awaitsKey = field
                ? !requests.toolkit.isWeb() && liesIn(ElementRole.COMBO_BOX, 1)
                : requests.toolkit == AtspiToolkit.QT && node.role() == ElementRole.SPIN_BUTTON;
        return awaitsKey && liesIn(ElementRole.TOOLBAR, 4);
    }

    private boolean liesIn(ElementRole role, int levels) {
        return Stream.iterate(parent(node), Optional::isPresent, above -> above.flatMap(this::parent))
                .limit(levels)
                .anyMatch(above -> above.orElseThrow().role() == role);
    }

    /** Where several may be selected, the request has added to them, so all are let go and it is made again. */
    private boolean isAlone(DbusCall selecting, boolean accepted) {
        var holder = new AtspiAddress(selecting.destination(), selecting.path());
        if (requests.answer(holder.get("Selection", "NSelectedChildren")).number() <= 1) {
            return accepted;
        }
        return accepted
                && requests.answer(holder.call("Selection", "ClearSelection")).isTrue()
                && requests.answer(selecting).isTrue();
    }

    private Optional<DbusCall> select() {
        // Firefox accepts the choice of an option, and drops it. In a list it adds to the selection.
        if (requests.toolkit == AtspiToolkit.GECKO
                && (node.role() == ElementRole.MENU_ITEM || node.role() == ElementRole.LIST_ITEM)) {
            return Optional.empty();
        }
        if (requests.toolkit == AtspiToolkit.SWING && isInPopUp()) {
            return Optional.empty();
        }
        if (node.role() == ElementRole.RADIO_BUTTON
                || (node.role() == ElementRole.MENU_ITEM && AtspiRoles.isCheckable(node))) {
            return press(PRESSES);
        }
        return press(List.of("select"))
                .or(this::selectInParent)
                .or(() -> node.role() == ElementRole.TAB ? press(PRESSES) : Optional.empty());
    }

    /** Selecting in the list of Swing's combo box only highlights. It lies in a viewport, a scroll pane and a menu. */
    private boolean isInPopUp() {
        return liesIn(ElementRole.MENU, 4);
    }

    private Optional<DbusCall> selectInParent() {
        // Selecting in a combo box's menu would only highlight the option; the choice belongs to the box.
        return parent(node)
                .map(parent -> parent.role() == ElementRole.MENU
                        ? parent(parent)
                                .filter(box -> box.role() == ElementRole.COMBO_BOX && !hangsInDialogs)
                                .orElse(parent)
                        : parent)
                .filter(holder -> holder.offers("Selection"))
                .filter(holder ->
                        holder.role() != ElementRole.MENU || !hangsInDialogs || holder.has(AtspiState.SHOWING))
                // LibreOffice marks a slide or a cell that is selected so, and does not go to it.
                .filter(holder -> !requests.program.isLibreOffice() || !holder.has(AtspiState.MULTISELECTABLE))
                .flatMap(holder -> {
                    DbusValue index = requests.answer(node.address.call("GetIndexInParent"));
                    return index.isPresent() && index.number() >= 0
                            ? Optional.of(holder.address.call("Selection", "SelectChild", "i", index.integer()))
                            : Optional.empty();
                });
    }

    private Optional<AtspiNode> parent(AtspiNode child) {
        return AtspiAddress.of(requests.answer(child.address.get("Parent"))).map(requests::read);
    }

    /** Whether the toolkit itself answers a press, by showing what the element holds. */
    private boolean onlyOpens() {
        return node.role() == ElementRole.MENU
                || node.role() == ElementRole.COMBO_BOX
                || node.has(AtspiState.EXPANDABLE);
    }

    private Optional<DbusCall> press(List<String> names) {
        return hangsInDialogs ? Optional.empty() : action(names);
    }

    private Optional<DbusCall> action(List<String> names) {
        return names.stream()
                .filter(actions::contains)
                .findFirst()
                .map(name -> node.address.call("Action", "DoAction", "i", actions.indexOf(name)));
    }
}
