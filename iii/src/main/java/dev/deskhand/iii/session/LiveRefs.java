package dev.deskhand.iii.session;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.run.TreeListing;
import dev.deskhand.ui.tree.Element;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The refs that a session's callers on the bus may use now. Unlike the tools' own, they are new with each read, which
 * ends the earlier ones, as does input by pointer or keys.
 */
public final class LiveRefs {
    private static final AtomicLong NUMBERS =
            new AtomicLong(ThreadLocalRandom.current().nextLong(1L << 48));

    private record Read(Map<String, Element> elements, BooleanSupplier disturbed) {
        static final Read NONE = new Read(Map.of(), () -> false);
    }

    private volatile Read last = Read.NONE;

    public static String fresh() {
        return "e" + Long.toString(NUMBERS.getAndIncrement(), Character.MAX_RADIX);
    }

    /**
     * Makes the listing's refs the live ones, along with the ref that it was read under.
     *
     * @param disturbed a {@link NativeGestures#watch} from before the read
     */
    public TreeListing replace(TreeListing listing, @Nullable String rootRef, BooleanSupplier disturbed) {
        var elements = new HashMap<String, Element>();
        if (rootRef != null) {
            elements.put(rootRef, listing.tree().root());
        }
        listing.rows().forEach(row -> elements.put(row.ref(), row.element()));
        last = new Read(elements, disturbed);
        return listing;
    }

    void drop() {
        last = Read.NONE;
    }

    /** The element as it was read. */
    public Element resolve(String ref) {
        Read read = last;
        Element element = read.elements.get(ref);
        if (element == null || read.disturbed.getAsBoolean()) {
            throw new Failure(
                    Code.STALE_REF,
                    "ref " + Texts.quote(ref, 40)
                            + (element == null
                                    ? " is unknown, or a later read replaced it"
                                    : " died with input by pointer or keys"),
                    "get a new one from computer::observe or computer::find");
        }
        return element;
    }
}
