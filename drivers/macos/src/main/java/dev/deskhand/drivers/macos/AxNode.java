package dev.deskhand.drivers.macos;

import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.drivers.common.accessibility.AccessibilityFailures;
import dev.deskhand.drivers.common.accessibility.AccessibleNode;
import dev.deskhand.drivers.common.accessibility.AccessibleValues;
import dev.deskhand.drivers.macos.bindings.ApplicationServices;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an element's attributes mean. */
final class AxNode implements AccessibleNode {
    private static final List<String> ATTRIBUTES = List.of(
            "AXRole",
            "AXSubrole",
            "AXTitle",
            "AXDescription",
            "AXHelp",
            "AXPlaceholderValue",
            "AXTitleUIElement",
            "AXEnabled",
            "AXFocused",
            "AXSelected",
            "AXExpanded",
            "AXDisclosing",
            "AXRequired",
            "AXModal",
            "AXPosition",
            "AXSize");

    private static final int CHILDREN_PER_READ = 64;
    private static final String VALUE = "AXValue";

    /** The errors that say that nothing happened. */
    private static final Set<Integer> DECLINED = Set.of(
            ApplicationServices.kAXErrorIllegalArgument,
            ApplicationServices.kAXErrorAttributeUnsupported,
            ApplicationServices.kAXErrorActionUnsupported,
            ApplicationServices.kAXErrorNotImplemented);

    private final AxElement element;
    private final Map<String, Object> attributes;
    private final ElementRole role;
    private final Facts facts;

    AxNode(AxElement element) {
        this.element = element;
        attributes = element.attributes(ATTRIBUTES);
        role = AxRoles.of(text("AXRole"), text("AXSubrole"));
        Rect bounds =
                attributes.get("AXPosition") instanceof Point origin && attributes.get("AXSize") instanceof Size size
                        ? Rect.at(origin, size)
                        : null;
        facts = new Facts(role, name(), text("AXHelp"), states(bounds), bounds);
    }

    @Override
    public Facts facts() {
        return facts;
    }

    @Override
    public Optional<String> value(int chars) {
        return role.isTextInput() || role.isRange() || role == ElementRole.COMBO_BOX
                ? element.attribute(VALUE)
                        .map(value -> value instanceof Double number ? AccessibleValues.text(number) : value.toString())
                : Optional.empty();
    }

    @Override
    public List<String> selectedText() {
        return element.attribute("AXSelectedText").map(Object::toString).stream()
                .toList();
    }

    @Override
    public Iterator<AccessibleNode> children() {
        return new Iterator<>() {
            private final Deque<AxElement> fetched = new ArrayDeque<>();
            private int asked;
            private boolean more = true;

            @Override
            public boolean hasNext() {
                if (fetched.isEmpty() && more) {
                    fetched.addAll(element.children(asked, CHILDREN_PER_READ));
                    asked += CHILDREN_PER_READ;
                    more = fetched.size() == CHILDREN_PER_READ;
                }
                return !fetched.isEmpty();
            }

            @Override
            public AccessibleNode next() {
                var _ = hasNext();
                return new AxNode(fetched.remove());
            }
        };
    }

    @Override
    public Optional<AccessibleNode> again() {
        var now = new AxNode(element);
        return now.attributes.containsKey("AXRole") ? Optional.of(now) : Optional.empty();
    }

    @Override
    public Set<Verb> verbs() {
        List<String> actions = element.actions();
        boolean presses = actions.contains("AXPress");
        return AccessibleValues.those(Verb.class, verb -> switch (verb) {
            case INVOKE -> presses;
            case SET_VALUE -> !isCheckable() && element.isSettable(VALUE);
            case TOGGLE -> presses && isCheckable();
            case SELECT -> isChosenByPressing() ? presses : element.isSettable("AXSelected");
            case EXPAND ->
                attributes.containsKey("AXDisclosing") ? element.isSettable("AXDisclosing") : presses && !role.isItem();
            case FOCUS -> element.isSettable("AXFocused");
            case REVEAL -> actions.contains("AXScrollToVisible");
        });
    }

    @Override
    public boolean perform(Verb verb, String text) {
        int error = switch (verb) {
            case INVOKE, TOGGLE -> element.perform("AXPress");
            case SET_VALUE -> element.set(VALUE, role.isRange() ? (Object) AccessibleValues.number(text) : text);
            case SELECT -> isChosenByPressing() ? element.perform("AXPress") : element.set("AXSelected", true);
            case EXPAND ->
                attributes.containsKey("AXDisclosing")
                        ? element.set("AXDisclosing", !is("AXDisclosing"))
                        : element.perform("AXPress");
            case FOCUS -> element.set("AXFocused", true);
            case REVEAL -> element.perform("AXScrollToVisible");
        };
        // Programs answer a press that they have carried out with all kinds of error.
        boolean mayHavePressed = verb == Verb.INVOKE || verb == Verb.TOGGLE || verb == Verb.EXPAND;
        if (error != 0 && (mayHavePressed || !DECLINED.contains(error))) {
            throw AccessibilityFailures.unanswered();
        }
        return error == 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AxNode node && element.equals(node.element);
    }

    @Override
    public int hashCode() {
        return element.hashCode();
    }

    private String name() {
        return Stream.<Supplier<String>>of(
                        () -> text("AXTitle"),
                        () -> role == ElementRole.STATIC_TEXT ? wordsOf(element) : "",
                        () -> text("AXDescription"),
                        () -> attributes.get("AXTitleUIElement") instanceof AxElement label ? wordsOf(label) : "",
                        () -> text("AXPlaceholderValue"))
                .map(Supplier::get)
                .filter(name -> !name.isBlank())
                .findFirst()
                .orElse("");
    }

    /** A closed menu has no size. */
    private Set<ElementState> states(@Nullable Rect bounds) {
        Object value = isCheckable() || role == ElementRole.TAB
                ? element.attribute(VALUE).orElse(0.0)
                : 0.0;
        boolean on = value.equals(1.0) || value.equals(true);
        return AccessibleValues.those(ElementState.class, state -> switch (state) {
            case ENABLED -> !attributes.containsKey("AXEnabled") || is("AXEnabled");
            case VISIBLE -> bounds == null || bounds.hasArea() || role == ElementRole.GROUP;
            case FOCUSED -> is("AXFocused");
            case FOCUSABLE -> role.isTextInput() || is("AXFocused");
            case REQUIRED -> is("AXRequired");
            case MODAL -> is("AXModal");
            case PASSWORD ->
                text("AXSubrole").equals("AXSecureTextField") || text("AXRole").equals("AXSecureTextField");
            case EDITABLE -> (role.isTextInput() || role == ElementRole.COMBO_BOX) && element.isSettable(VALUE);
            case SELECTABLE -> role.isItem() || role == ElementRole.TAB;
            case SELECTED -> role == ElementRole.TAB ? on : is("AXSelected");
            case CHECKABLE -> isCheckable();
            case CHECKED -> isCheckable() && on;
            case MIXED -> isCheckable() && value.equals(2.0);
            case EXPANDABLE ->
                attributes.containsKey("AXDisclosing")
                        || is("AXExpanded")
                        || (role == ElementRole.COMBO_BOX && attributes.containsKey("AXExpanded"));
            case EXPANDED -> is("AXDisclosing") || is("AXExpanded");
            default -> false;
        });
    }

    private boolean isCheckable() {
        return role == ElementRole.CHECK_BOX || role == ElementRole.SWITCH || role == ElementRole.RADIO_BUTTON;
    }

    private boolean isChosenByPressing() {
        return role == ElementRole.RADIO_BUTTON || role == ElementRole.TAB || role == ElementRole.MENU_ITEM;
    }

    private boolean is(String attribute) {
        return attributes.get(attribute) instanceof Boolean flag && flag;
    }

    private String text(String attribute) {
        return attributes.get(attribute) instanceof String text ? text : "";
    }

    private static String wordsOf(AxElement label) {
        return label.attribute(VALUE).orElse("") instanceof String words ? words : "";
    }
}
