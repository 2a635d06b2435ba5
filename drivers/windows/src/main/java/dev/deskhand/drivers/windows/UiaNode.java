package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.Win32.AUTOMATION;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.drivers.common.accessibility.AccessibleNode;
import dev.deskhand.drivers.common.accessibility.ProviderElements;
import dev.deskhand.drivers.common.ffi.NativeMemory;
import dev.deskhand.drivers.windows.UiaProperties.Property;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An {@code IUIAutomationElement}, with the properties that came with it. */
final class UiaNode implements AccessibleNode {
    /** An ability of an element, whose main method is its interface's first. */
    private enum Ability {
        INVOKE(10000, "fb377fbe-8ea6-46d5-9c73-6499642d3059"),
        VALUE(10002, "a94cd8b1-0844-4cd6-9d2d-640537ab39e9"),
        RANGE(10003, "59213f4f-7346-49e5-b120-80555987a148"),
        EXPAND(10005, "619be086-1f4e-4ee4-bafa-210128738730"),
        SELECT(10010, "a8efa66a-0fda-421a-9194-38021f3578ea"),
        TEXT(10014, "32eba289-3583-42c9-9c59-3b6d9a1e9b6a"),
        TOGGLE(10015, "94cf8058-9b8d-4ab9-8bfd-4cd0a33c8c70"),
        REVEAL(10017, "b488300f-d015-4f19-9c29-bb595e3645ef");

        final int pattern;
        final String face;

        Ability(int pattern, String face) {
            this.pattern = pattern;
            this.face = face;
        }
    }

    private static final int FIRST_METHOD = 3;
    private static final int COLLAPSE = 4;
    private static final int SET_FOCUS = 3;
    private static final int BUILD_UPDATED_CACHE = 9;
    private static final int CURRENT_PROPERTY = 10;
    private static final int CACHED_PROPERTY = 12;
    private static final int CURRENT_PATTERN_AS = 14;
    private static final int FIRST_CHILD_BUILD_CACHE = 10;
    private static final int NEXT_SIBLING_BUILD_CACHE = 12;
    private static final int DOCUMENT_RANGE = 7;
    private static final int GET_TEXT = 12;
    private static final int VALUE_PROPERTY = 30045;
    private static final int RANGE_PROPERTY = 30047;
    private static final int NOT_ENABLED = 0x80040200;
    private static final int NOT_SUPPORTED = 0x80040204;
    private static final int INVALID_ARGUMENT = 0x80070057;

    private final UiaProvider.Client client;
    private final ComObject element;
    private final UiaProperties uia;
    private final Facts facts;
    private final Object identity;

    UiaNode(UiaProvider.Client client, ComObject element) {
        this.client = client;
        this.element = element;
        var properties = new EnumMap<Property, Object>(Property.class);
        for (Property property : Property.values()) {
            element.variant(CACHED_PROPERTY, property.id).ifPresent(value -> properties.put(property, value));
        }
        uia = new UiaProperties(properties);
        facts = uia.facts();
        identity = properties.get(Property.RUNTIME_ID) instanceof List<?> id && !id.isEmpty() ? id : element;
    }

    @Override
    public Facts facts() {
        return facts;
    }

    @Override
    public Optional<String> value(int chars) {
        if (facts.role().isRange() && uia.is(Property.HAS_RANGE)) {
            return element.variant(CURRENT_PROPERTY, RANGE_PROPERTY)
                    .filter(Double.class::isInstance)
                    .map(number -> ProviderElements.text((Double) number));
        }
        Optional<String> text = Optional.empty();
        if (uia.is(Property.HAS_VALUE)) {
            text = element.variant(CURRENT_PROPERTY, VALUE_PROPERTY).map(Object::toString);
        } else if (uia.is(Property.HAS_TEXT) && facts.role().isTextInput()) {
            text = pattern(Ability.TEXT)
                    .flatMap(pattern -> pattern.object(DOCUMENT_RANGE))
                    .flatMap(range -> range.text(GET_TEXT, Math.min(2L * chars, Integer.MAX_VALUE)));
        }
        return text.map(lines -> lines.replace("\r\n", "\n").replace('\r', '\n'));
    }

    @Override
    public Iterator<AccessibleNode> children() {
        return Stream.iterate(
                        client.walker().object(FIRST_CHILD_BUILD_CACHE, element, client.cache()),
                        Optional::isPresent,
                        child -> child.flatMap(
                                elder -> client.walker().object(NEXT_SIBLING_BUILD_CACHE, elder, client.cache())))
                .<AccessibleNode>map(child -> new UiaNode(client, child.orElseThrow()))
                .iterator();
    }

    @Override
    public Optional<AccessibleNode> again() {
        return element.object(BUILD_UPDATED_CACHE, client.cache()).map(fresh -> new UiaNode(client, fresh));
    }

    @Override
    public Set<Elements.Verb> verbs() {
        return uia.verbs();
    }

    @Override
    public boolean perform(Elements.Verb verb, String text) {
        int result = switch (verb) {
            case INVOKE -> use(Ability.INVOKE, FIRST_METHOD);
            case TOGGLE -> use(Ability.TOGGLE, FIRST_METHOD);
            case SELECT -> use(Ability.SELECT, FIRST_METHOD);
            case REVEAL -> use(Ability.REVEAL, FIRST_METHOD);
            case EXPAND -> use(Ability.EXPAND, uia.isExpanded() ? COLLAPSE : FIRST_METHOD);
            case FOCUS -> element.call(SET_FOCUS);
            case SET_VALUE ->
                uia.is(Property.HAS_RANGE) && (facts.role().isRange() || !uia.isEditable())
                        ? use(Ability.RANGE, FIRST_METHOD, ProviderElements.number(text))
                        : setText(text);
        };
        if (result == NOT_ENABLED || result == INVALID_ARGUMENT) {
            throw new Failure(
                    Code.NOT_ACTIONABLE, "the program refused the action", "look at it again, or use action click");
        } else if (result < 0
                && result != NOT_SUPPORTED
                && verb != Elements.Verb.FOCUS
                && verb != Elements.Verb.REVEAL) {
            throw ProviderElements.unanswered();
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

    private int setText(String text) {
        try (var memory = new NativeMemory()) {
            long string = AUTOMATION.call("SysAllocString", memory.wide(text));
            try {
                return use(Ability.VALUE, FIRST_METHOD, string);
            } finally {
                AUTOMATION.call("SysFreeString", string);
            }
        }
    }

    private int use(Ability ability, int slot, Object... arguments) {
        return pattern(ability).map(pattern -> pattern.call(slot, arguments)).orElse(NOT_SUPPORTED);
    }

    private Optional<ComObject> pattern(Ability ability) {
        try (var memory = new NativeMemory()) {
            return element.object(CURRENT_PATTERN_AS, ability.pattern, ComObject.guid(memory, ability.face));
        }
    }
}
