package dev.deskhand.ui.changes;

import dev.deskhand.core.text.Texts;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementOutline;
import dev.deskhand.ui.tree.ElementState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two reads of a program, made ready for comparing so that the difference says what an action did and little else: no
 * line for each control that was disabled with its window, none for losing the focus, and of a long text only the part
 * that changed.
 */
public final class ChangeFilter {
    /** When more controls than this were enabled or disabled, they are told in one line. */
    private static final int FEW = 5;

    /** A text longer than this is shown in part. */
    private static final int TEXT_CHARS = 160;

    /** How much is shown before and after the part that changed. */
    private static final int CONTEXT = 24;

    private static final int NAME_CHARS = 30;

    private final Element earlier;
    private final Element later;
    private final Map<String, Element> before;
    private final Map<String, Element> after;
    private final List<Element> enabled;
    private final List<Element> disabled;

    public ChangeFilter(Element earlier, Element later) {
        this.later = later;
        after = byId(later);
        this.earlier = renamed(earlier, earlier.id(), later, byId(earlier).keySet());
        before = byId(this.earlier);
        enabled = switched(true);
        disabled = switched(false);
    }

    public Element earlier() {
        return mapped(earlier, element -> {
            Element now = after.get(element.id());
            if (now == null) {
                return withText(element, null);
            }
            var states = EnumSet.noneOf(ElementState.class);
            states.addAll(element.states());
            if (!now.is(ElementState.FOCUSED)) {
                states.remove(ElementState.FOCUSED);
            }
            if (now.is(ElementState.ENABLED) && enabled.size() > FEW) {
                states.add(ElementState.ENABLED);
            } else if (!now.is(ElementState.ENABLED) && disabled.size() > FEW) {
                states.remove(ElementState.ENABLED);
            }
            return withText(element.withStates(states), now);
        });
    }

    public Element later() {
        return mapped(later, element -> withText(element, before.get(element.id())));
    }

    /** Whether so many controls were disabled that the program may only be busy for a moment. */
    public boolean looksBusy() {
        return disabled.size() > FEW && later.children().stream().allMatch(window -> before.containsKey(window.id()));
    }

    /** The lines for what was taken out of the comparison and is still worth a word. */
    public List<String> summary() {
        return Stream.concat(summary(enabled, "enabled"), summary(disabled, "disabled"))
                .toList();
    }

    private static Stream<String> summary(List<Element> controls, String state) {
        String names = controls.stream()
                .map(Element::name)
                .filter(name -> !name.isEmpty())
                .limit(FEW)
                .map(name -> Texts.quote(name, NAME_CHARS))
                .collect(Collectors.joining(", "));
        return Stream.of("~ " + controls.size() + " controls are now " + state
                        + (names.isEmpty() ? "" : ": " + names + ", …"))
                .filter(_ -> controls.size() > FEW);
    }

    /** Gives a part that the program only built anew the id of its twin: one of the same name in the same place. */
    private Element renamed(Element old, String id, @Nullable Element now, Set<String> oldIds) {
        var fresh = new ArrayList<Element>();
        if (now != null) {
            now.children().stream()
                    .filter(child -> !oldIds.contains(child.id()))
                    .forEach(fresh::add);
        }
        var children = new ArrayList<Element>();
        for (Element child : old.children()) {
            Element twin = after.get(child.id());
            if (twin == null && !child.role().isWindow() && !child.role().isItem() && child.value() == null) {
                twin = fresh.stream()
                        .filter(one -> one.role() == child.role() && one.name().equals(child.name()))
                        .findFirst()
                        .orElse(null);
                fresh.remove(twin);
            }
            children.add(renamed(child, twin == null ? child.id() : twin.id(), twin, oldIds));
        }
        return old.withId(id).withChildren(children);
    }

    private List<Element> switched(boolean on) {
        return ElementOutline.of(later).entries().stream()
                .map(ElementOutline.Entry::element)
                .filter(now -> {
                    Element old = before.get(now.id());
                    return old != null && old.is(ElementState.ENABLED) != on && now.is(ElementState.ENABLED) == on;
                })
                .toList();
    }

    /** With a long value, and the name that repeats it, cut down to where it differs from the other read's. */
    private static Element withText(Element element, @Nullable Element other) {
        String value = element.value();
        if (value == null || (value.length() <= TEXT_CHARS && (other == null || lengthOf(other) <= TEXT_CHARS))) {
            return element;
        }
        String theirs = other == null ? null : other.value();
        String part =
                theirs == null || theirs.equals(value) ? Texts.cut(value, 2 * CONTEXT) : difference(value, theirs);
        Element cut = element.withValue(part);
        return element.isNamedByItsText() ? cut.withName(Element.wordsOf(part)) : cut;
    }

    private static int lengthOf(Element element) {
        return element.value() == null ? 0 : element.value().length();
    }

    private static String difference(String text, String other) {
        int[] own = text.codePoints().toArray();
        int[] theirs = other.codePoints().toArray();
        int start = Arrays.mismatch(own, theirs);
        int same = 0;
        while (same < Math.min(own.length, theirs.length) - start
                && own[own.length - 1 - same] == theirs[theirs.length - 1 - same]) {
            same++;
        }
        int from = Math.max(0, start - CONTEXT);
        int to = Math.min(own.length, own.length - same + CONTEXT);
        String part = to - from <= TEXT_CHARS
                ? new String(own, from, to - from)
                : new String(own, from, TEXT_CHARS / 2) + " …(" + (to - from - TEXT_CHARS) + " more)… "
                        + new String(own, to - TEXT_CHARS / 2, TEXT_CHARS / 2);
        return (from > 0 ? "…" : "") + part + (to < own.length ? "…" : "");
    }

    private static Element mapped(Element element, UnaryOperator<Element> change) {
        return change.apply(element)
                .withChildren(element.children().stream()
                        .map(child -> mapped(child, change))
                        .toList());
    }

    private static Map<String, Element> byId(Element root) {
        return root.stream().collect(Collectors.toMap(Element::id, element -> element, (first, _) -> first));
    }
}
