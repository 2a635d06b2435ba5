package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.bindings.OleAut32.OLEAUT32;
import static dev.deskhand.drivers.windows.bindings.UiAutomation.UIA;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.drivers.common.accessibility.AccessibilityFailures;
import dev.deskhand.drivers.common.accessibility.AccessibleNode;
import dev.deskhand.drivers.common.accessibility.AccessibleValues;
import dev.deskhand.drivers.windows.UiaProperties.Property;
import dev.deskhand.drivers.windows.bindings.Ole32;
import dev.deskhand.drivers.windows.bindings.Ole32.ComInterface;
import dev.deskhand.drivers.windows.bindings.Ole32.Guid;
import dev.deskhand.drivers.windows.bindings.OleAut32.Bstr;
import dev.deskhand.drivers.windows.bindings.UiAutomation;
import dev.deskhand.drivers.windows.bindings.UiAutomation.AutomationElement;
import dev.deskhand.drivers.windows.bindings.UiAutomation.ControlPattern;
import dev.deskhand.drivers.windows.bindings.UiAutomation.ExpandCollapsePattern;
import dev.deskhand.drivers.windows.bindings.UiAutomation.InvokePattern;
import dev.deskhand.drivers.windows.bindings.UiAutomation.RangeValuePattern;
import dev.deskhand.drivers.windows.bindings.UiAutomation.ScrollItemPattern;
import dev.deskhand.drivers.windows.bindings.UiAutomation.SelectionItemPattern;
import dev.deskhand.drivers.windows.bindings.UiAutomation.TextPattern;
import dev.deskhand.drivers.windows.bindings.UiAutomation.TextRange;
import dev.deskhand.drivers.windows.bindings.UiAutomation.TextRangeArray;
import dev.deskhand.drivers.windows.bindings.UiAutomation.TogglePattern;
import dev.deskhand.drivers.windows.bindings.UiAutomation.ValuePattern;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An {@code IUIAutomationElement}, with the properties that came with it. */
final class UiaNode implements AccessibleNode {
    private final UiaProvider.Client client;
    private final AutomationElement element;
    private final UiaProperties uia;
    private final Facts facts;
    private final Object identity;

    private UiaNode(UiaProvider.Client client, AutomationElement element) {
        this.client = client;
        this.element = element;
        var properties = new EnumMap<Property, Object>(Property.class);
        for (Property property : Property.values()) {
            ComResults.variant(out -> UIA.GetCachedPropertyValue(element, property.id, out))
                    .ifPresent(value -> properties.put(property, value));
        }
        uia = new UiaProperties(properties);
        facts = uia.facts();
        identity = properties.get(Property.RUNTIME_ID) instanceof List<?> id && !id.isEmpty() ? id : element;
    }

    /** The element that a method gives, which must have cached its properties. */
    static Optional<UiaNode> of(UiaProvider.Client client, ToIntFunction<NativeRef<AutomationElement>> method) {
        return ComResults.object(AutomationElement.class, method).map(element -> new UiaNode(client, element));
    }

    @Override
    public Facts facts() {
        return facts;
    }

    @Override
    public Optional<String> value(int chars) {
        if (facts.role().isRange() && uia.is(Property.HAS_RANGE)) {
            return current(UiAutomation.UIA_RangeValueValuePropertyId)
                    .filter(Double.class::isInstance)
                    .map(number -> AccessibleValues.text((Double) number));
        }
        Optional<String> text = Optional.empty();
        if (uia.is(Property.HAS_VALUE)) {
            text = current(UiAutomation.UIA_ValueValuePropertyId).map(Object::toString);
        } else if (uia.is(Property.HAS_TEXT) && facts.role().isTextInput()) {
            int most = (int) Math.min(2L * chars, Integer.MAX_VALUE);
            text = pattern(TextPattern.class)
                    .flatMap(pattern -> ComResults.object(TextRange.class, out -> UIA.get_DocumentRange(pattern, out)))
                    .flatMap(range -> ComResults.text(out -> UIA.GetText(range, most, out)));
        }
        return text.map(UiaNode::withLineFeeds);
    }

    @Override
    public List<String> selectedText() {
        return !uia.is(Property.HAS_TEXT)
                ? List.of()
                : pattern(TextPattern.class)
                        .flatMap(pattern ->
                                ComResults.object(TextRangeArray.class, out -> UIA.GetSelection(pattern, out)))
                        .flatMap(ranges -> ComResults.object(TextRange.class, out -> UIA.GetElement(ranges, 0, out)))
                        .flatMap(range -> ComResults.text(out -> UIA.GetText(range, -1, out)))
                        .map(UiaNode::withLineFeeds)
                        .stream()
                        .toList();
    }

    private static String withLineFeeds(String lines) {
        return lines.replace("\r\n", "\n").replace('\r', '\n');
    }

    @Override
    public Iterator<AccessibleNode> children() {
        var first =
                of(client, out -> UIA.GetFirstChildElementBuildCache(client.walker(), element, client.cache(), out));
        return Stream.iterate(first, Optional::isPresent, child -> child.flatMap(UiaNode::nextSibling))
                .<AccessibleNode>map(Optional::orElseThrow)
                .iterator();
    }

    @Override
    public Optional<AccessibleNode> again() {
        return of(client, out -> UIA.BuildUpdatedCache(element, client.cache(), out))
                .map(AccessibleNode.class::cast);
    }

    @Override
    public Set<Elements.Verb> verbs() {
        return uia.verbs();
    }

    @Override
    public boolean perform(Elements.Verb verb, String text) {
        int result = switch (verb) {
            case INVOKE -> use(InvokePattern.class, UIA::Invoke);
            case TOGGLE -> use(TogglePattern.class, UIA::Toggle);
            case SELECT -> use(SelectionItemPattern.class, UIA::Select);
            case REVEAL -> use(ScrollItemPattern.class, UIA::ScrollIntoView);
            case EXPAND -> use(ExpandCollapsePattern.class, uia.isExpanded() ? UIA::Collapse : UIA::Expand);
            case FOCUS -> UIA.SetFocus(element);
            case SET_VALUE ->
                uia.is(Property.HAS_RANGE) && (facts.role().isRange() || !uia.isEditable())
                        ? setNumber(AccessibleValues.number(text))
                        : setText(text);
        };
        if (result == UiAutomation.UIA_E_ELEMENTNOTENABLED || result == Ole32.E_INVALIDARG) {
            throw new Failure(
                    Code.NOT_ACTIONABLE, "the program refused the action", "look at it again, or use action click");
        } else if (result < 0
                && result != UiAutomation.UIA_E_NOTSUPPORTED
                && verb != Elements.Verb.FOCUS
                && verb != Elements.Verb.REVEAL) {
            throw AccessibilityFailures.unanswered();
        }
        return result >= 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof UiaNode node && identity.equals(node.identity);
    }

    @Override
    public int hashCode() {
        return identity.hashCode();
    }

    private Optional<UiaNode> nextSibling() {
        return of(client, out -> UIA.GetNextSiblingElementBuildCache(client.walker(), element, client.cache(), out));
    }

    private Optional<Object> current(int property) {
        return ComResults.variant(out -> UIA.GetCurrentPropertyValue(element, property, out));
    }

    private int setNumber(double number) {
        return use(RangeValuePattern.class, pattern -> UIA.SetValue(pattern, number));
    }

    private int setText(String text) {
        Bstr string = OLEAUT32.SysAllocString(text);
        try {
            return use(ValuePattern.class, pattern -> UIA.SetValue(pattern, string));
        } finally {
            OLEAUT32.SysFreeString(string);
        }
    }

    private <T extends ComInterface> int use(Class<T> type, Function<T, Integer> method) {
        return pattern(type).map(method).orElse(UiAutomation.UIA_E_NOTSUPPORTED);
    }

    private <T extends ComInterface> Optional<T> pattern(Class<T> type) {
        ControlPattern pattern = type.getAnnotation(ControlPattern.class);
        var iid = NativeRef.to(Guid.of(pattern.iid()));
        return ComResults.object(type, out -> UIA.GetCurrentPatternAs(element, pattern.id(), iid, out));
    }
}
