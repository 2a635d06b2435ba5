package dev.deskhand.browser.session;

import dev.deskhand.browser.engine.NetworkExchange;
import dev.deskhand.browser.engine.NetworkExchange.Outcome;
import dev.deskhand.browser.engine.NetworkExchange.Side;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;

/** A page's latest requests, one entry each, with the headers and bodies of as many as fit. */
public final class NetworkLog {
    public static final int MOST_REQUESTS = 2000;

    /** Beyond this the oldest requests lose their headers and bodies. */
    public static final int MOST_DETAIL_CHARS = 4 << 20;

    private record Listed(long seq, Outcome outcome) {}

    private final PageLog<NetworkExchange> entries = new PageLog<>(MOST_REQUESTS, this::forget);
    private final Map<NetworkExchange, Listed> listed = new HashMap<>();
    private final SequencedMap<NetworkExchange, Integer> detailed = new LinkedHashMap<>();
    private long detailChars;

    NetworkLog() {}

    public PageLog<NetworkExchange> entries() {
        return entries;
    }

    synchronized void began(NetworkExchange exchange) {
        listed.put(exchange, new Listed(entries.add(_ -> exchange).seq(), exchange.outcome()));
        weigh(exchange);
    }

    synchronized void progressed(NetworkExchange exchange) {
        Listed before = listed.get(exchange);
        if (before == null) {
            return;
        }
        Outcome now = exchange.outcome();
        listed.put(exchange, new Listed(before.seq, now));
        if (!Objects.equals(now.status(), before.outcome.status())
                || !Objects.equals(now.error(), before.outcome.error())) {
            entries.renew(before.seq);
        }
        weigh(exchange);
        // Why a request failed is asked later, when the browser may have dropped the answer.
        if (now.took() != null && before.outcome.took() == null && now.failed() && now.status() != null) {
            var _ = exchange.body(Side.RESPONSE).thenAccept(body -> {
                exchange.keep(Side.RESPONSE, body);
                progressed(exchange);
            });
        }
    }

    private void weigh(NetworkExchange exchange) {
        int chars = exchange.detailChars();
        if (chars > 0) {
            detailChars += chars - Objects.requireNonNullElse(detailed.put(exchange, chars), 0);
        }
        while (detailChars > MOST_DETAIL_CHARS) {
            dropDetails(detailed.firstEntry().getKey());
        }
    }

    private void forget(NetworkExchange exchange) {
        listed.remove(exchange);
        dropDetails(exchange);
    }

    private void dropDetails(NetworkExchange exchange) {
        detailChars -= Objects.requireNonNullElse(detailed.remove(exchange), 0);
        exchange.dropDetails();
    }
}
