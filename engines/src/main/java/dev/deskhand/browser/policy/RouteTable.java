package dev.deskhand.browser.policy;

import dev.deskhand.core.failure.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One caller's routes. Of those that match a request, the newest takes it. */
public final class RouteTable {
    public static final int MOST_ROUTES = 50;

    /** A route, and how many requests it has taken. */
    public record Entry(RequestRoute route, int taken) {
        public boolean spent() {
            Integer times = route.times();
            return times != null && taken >= times;
        }
    }

    private final List<Entry> newestFirst = new ArrayList<>();

    /** It replaces a route for the same URL and method, unless it lasts only for some requests. */
    public synchronized void add(RequestRoute route) {
        newestFirst.removeIf(entry -> entry.route.url().equals(route.url())
                && Objects.equals(entry.route.method(), route.method())
                && (route.times() == null || entry.spent()));
        if (newestFirst.size() >= MOST_ROUTES) {
            throw Failure.invalid(MOST_ROUTES + " routes are set, which is the limit", "drop some with remove: true");
        }
        newestFirst.addFirst(new Entry(route, 0));
    }

    /** Removes the routes for that URL, or else all, and tells how many they were. */
    public synchronized int remove(@Nullable String url) {
        int before = newestFirst.size();
        newestFirst.removeIf(entry -> url == null || entry.route.url().equals(url));
        return before - newestFirst.size();
    }

    public synchronized List<Entry> entries() {
        return List.copyOf(newestFirst);
    }

    synchronized boolean anyInForce() {
        return newestFirst.stream().anyMatch(entry -> !entry.spent());
    }

    /** Whether a route stands in for the server of such a request. */
    synchronized boolean intercepts(String method, String url) {
        return newestFirst.stream()
                .anyMatch(entry -> !entry.spent()
                        && !(entry.route.action() instanceof RequestRoute.Action.Send)
                        && entry.route.matches(method, url));
    }

    synchronized Optional<RequestRoute> take(String method, String url) {
        for (int place = 0; place < newestFirst.size(); place++) {
            Entry entry = newestFirst.get(place);
            if (!entry.spent() && entry.route.matches(method, url)) {
                newestFirst.set(place, new Entry(entry.route, entry.taken + 1));
                return Optional.of(entry.route);
            }
        }
        return Optional.empty();
    }
}
