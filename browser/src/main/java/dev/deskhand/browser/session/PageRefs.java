package dev.deskhand.browser.session;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.atomic.AtomicLong;

/** A page's refs. Numbers come from the caller's one counter, so a ref of another page or an earlier one fits nothing. */
public final class PageRefs {
    /** Elements that a page has removed are only known by not being seen again. */
    private static final int KEPT = 200_000;

    private final AtomicLong counter;
    private final SequencedMap<PageElement, String> byElement = new LinkedHashMap<>();
    private final Map<String, PageElement> byRef = new HashMap<>();

    PageRefs(AtomicLong counter) {
        this.counter = counter;
    }

    public synchronized String of(PageElement element) {
        String ref = byElement.get(element);
        if (ref == null) {
            ref = "e" + counter.incrementAndGet();
            byRef.put(ref, element);
        }
        byElement.putLast(element, ref);
        if (byElement.size() > KEPT) {
            byRef.remove(byElement.pollFirstEntry().getValue());
        }
        return ref;
    }

    public synchronized Optional<PageElement> element(String ref) {
        return Optional.ofNullable(byRef.get(ref))
                .filter(element -> !element.document().gone());
    }

    /** Drops the refs of documents that have gone, and counts the rest. */
    public synchronized int prune() {
        byElement.keySet().removeIf(element -> element.document().gone());
        byRef.values().removeIf(element -> element.document().gone());
        return byRef.size();
    }
}
