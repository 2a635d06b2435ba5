package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.ui.refs.RefTable;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementLine;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/** The short names by which one session's caller knows elements. An element keeps its ref from read to read. */
public final class ElementRefs {
    /** No two of these look alike in the small letters of a marked picture. */
    private static final String DIGITS = "2345679abcdfhkmnprtuvwxy";

    private static final long RADIX = DIGITS.length();
    private static final Pattern WRAPPED = Pattern.compile("\\[?(?:ref=|@)?(\\w+)]?");

    /** An element as it was last shown. */
    public record Known(String id, ElementRole role, String name, boolean secret) {}

    /**
     * No two sessions share a ref. The numbers start anywhere, so that a ref from before a restart is unlikely to name
     * anything after it.
     */
    private static final AtomicLong NUMBERS =
            new AtomicLong(ThreadLocalRandom.current().nextLong(RADIX * RADIX, RADIX * RADIX * (RADIX - 4)));

    private final RefTable<Known> table = new RefTable<>(() -> spell(NUMBERS.getAndIncrement()), Known::id);

    ElementRefs() {}

    /** As in {@code [ref=e1k2] button "Save"}. */
    public String label(Element element) {
        return ElementLine.withRef(of(element), ElementLine.label(element));
    }

    /** An element whose role has changed is another element. One that was once secret stays so. */
    public synchronized String of(Element element) {
        Optional<Known> before = withId(element.id());
        boolean same = before.filter(known -> known.role == element.role()).isPresent();
        if (before.isPresent() && !same) {
            table.refOf(element.id()).ifPresent(table::remove);
        }
        boolean secret = element.is(ElementState.SECRET) || (same && before.get().secret);
        return table.of(new Known(element.id(), element.role(), element.name(), secret));
    }

    /** What the ref named. Whether that still exists is for a read to tell. */
    public Known resolve(String ref) {
        var wrapped = WRAPPED.matcher(ref);
        return table.element(wrapped.matches() ? wrapped.group(1) : ref)
                .orElseThrow(() -> new Failure(
                        Code.STALE_REF,
                        "this session has no ref " + Texts.quote(ref),
                        "get one from computer_observe or computer_find"));
    }

    private static String spell(long number) {
        return number == 0 ? "e" : spell(number / RADIX) + DIGITS.charAt((int) (number % RADIX));
    }

    Optional<Known> withId(String id) {
        return table.refOf(id).flatMap(table::element);
    }

    /** The ref of an element as it was last shown. */
    String of(Known known) {
        return table.of(known);
    }
}
