package dev.deskhand.iii.session;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.run.TreeListing;
import dev.deskhand.ui.tree.Element;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A session's one set of refs. Each read replaces it, and input by pointer or keys on any native session kills it. */
public final class LiveRefs {
    private record Issue(long stirs, Map<String, Element> elements) {}

    private final AtomicLong numbers;
    private final AtomicLong stirs;
    private volatile Issue live = new Issue(0, Map.of());

    /** Both counters are the process's: one names refs, the other grows around each gesture on the real desktop. */
    LiveRefs(AtomicLong numbers, AtomicLong stirs) {
        this.numbers = numbers;
        this.stirs = stirs;
    }

    /** To be taken before a read begins. */
    public long stirs() {
        return stirs.get();
    }

    public String fresh() {
        return "e" + Long.toString(numbers.getAndIncrement(), Character.MAX_RADIX);
    }

    /** Makes the sheet's refs the live ones, along with the ref that it was read under. */
    public synchronized void replace(TreeListing sheet, long stirsBefore, @Nullable String rootRef) {
        var elements = new HashMap<String, Element>();
        if (rootRef != null) {
            elements.put(rootRef, sheet.tree().root());
        }
        sheet.rows().forEach(row -> elements.put(row.ref(), row.element()));
        live = new Issue(stirsBefore, elements);
    }

    public synchronized void drop() {
        live = new Issue(0, Map.of());
    }

    /** The element as it was read. */
    public Element resolve(String ref) {
        Issue issue = live;
        Element element = issue.elements.get(ref);
        if (element == null || issue.stirs != stirs.get()) {
            throw new Failure(
                    Code.STALE_REF,
                    "ref " + Texts.quote(Texts.cut(ref, 40))
                            + (element == null
                                    ? " is unknown, or a later read replaced it"
                                    : " died with input by pointer or keys"),
                    "get a new one from computer::observe or computer::find");
        }
        return element;
    }
}
