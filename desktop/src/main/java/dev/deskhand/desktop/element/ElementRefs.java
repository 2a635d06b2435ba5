package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;

/** The short names by which one session's caller knows elements. An element keeps its ref from read to read. */
public final class ElementRefs {
    private static final int MOST = 250_000;

    /** No two of these look alike in the small letters of a marked picture. */
    private static final String DIGITS = "2345679abcdfhkmnprtuvwxy";

    private static final long RADIX = DIGITS.length();
    private static final Pattern WRAPPED = Pattern.compile("\\[?(?:ref=|@)?(\\w+)]?");

    /** An element as it was last shown. */
    public record Known(String ref, String id, ElementRole role, String name, boolean secret) {}

    private final LongSupplier numbers;
    private final Map<String, Known> byRef = new HashMap<>();
    private final LinkedHashMap<String, Known> byId = new LinkedHashMap<>(16, 0.75f, true);

    /** Sessions that share their numbers never share a ref. */
    public ElementRefs(LongSupplier numbers) {
        this.numbers = numbers;
    }

    /** Numbers that start anywhere, so that a ref from before a restart is unlikely to name anything after it. */
    public static LongSupplier numbers() {
        return new AtomicLong(ThreadLocalRandom.current().nextLong(RADIX * RADIX, RADIX * RADIX * (RADIX - 4)))
                ::getAndIncrement;
    }

    public synchronized String of(Element element) {
        Known before = byId.get(element.id());
        if (before != null && before.role != element.role()) {
            byRef.remove(before.ref);
            before = null;
        }
        String ref = before != null ? before.ref : spell(numbers.getAsLong());
        var known = new Known(
                ref,
                element.id(),
                element.role(),
                element.name(),
                element.is(ElementState.SECRET) || (before != null && before.secret));
        byId.put(known.id, known);
        byRef.put(ref, known);
        if (byId.size() > MOST) {
            byRef.remove(byId.pollFirstEntry().getValue().ref);
        }
        return ref;
    }

    /** What the ref named. Whether that still exists is for a read to tell. */
    public synchronized Known resolve(String ref) {
        var wrapped = WRAPPED.matcher(ref);
        Known known = byRef.get(wrapped.matches() ? wrapped.group(1) : ref);
        if (known == null) {
            throw new Failure(
                    Code.STALE_REF,
                    "this session has no ref " + Texts.quote(ref),
                    "get one from computer_observe or computer_find");
        }
        return known;
    }

    private static String spell(long number) {
        return number == 0 ? "e" : spell(number / RADIX) + DIGITS.charAt((int) (number % RADIX));
    }

    synchronized Optional<Known> withId(String id) {
        return Optional.ofNullable(byId.get(id));
    }
}
