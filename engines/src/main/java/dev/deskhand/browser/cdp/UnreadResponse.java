package dev.deskhand.browser.cdp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.browser.engine.HttpBody;
import dev.deskhand.browser.engine.HttpHeader;
import dev.deskhand.browser.engine.NetworkExchange;
import dev.deskhand.browser.engine.NetworkExchange.Side;
import dev.deskhand.core.json.Json;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import tools.jackson.core.JacksonException;

/**
 * Notices that a response has arrived whole. Chromium never tells of the end of one that may not be stored and that the
 * page does not read, as when a script looks only at the status.
 */
record UnreadResponse(NetworkExchange exchange, Runnable arrived) {
    private static final int FIRST_LOOK_MILLIS = 15;
    private static final int LAST_LOOK_MILLIS = 1000;

    static boolean couldBe(NetworkExchange exchange) {
        return exchange.type().equals("fetch")
                && HttpHeader.valueIn(exchange.headers(Side.RESPONSE), "cache-control")
                        .contains("no-store");
    }

    void watch() {
        lookAfter(FIRST_LOOK_MILLIS);
    }

    private void lookAfter(int millis) {
        CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS).execute(() -> {
            if (exchange.outcome().took() != null) {
                return;
            }
            var _ = exchange.body(Side.RESPONSE).thenAccept(body -> {
                if (exchange.outcome().took() == null && isWhole(body)) {
                    arrived.run();
                } else if (millis * 4 <= LAST_LOOK_MILLIS) {
                    lookAfter(millis * 4);
                }
            });
        });
    }

    private boolean isWhole(HttpBody body) {
        List<HttpHeader> headers = exchange.headers(Side.RESPONSE);
        String length = HttpHeader.valueIn(headers, "content-length");
        if (!(body instanceof HttpBody.Text(String text, int _))) {
            return length.equals("0");
        } else if (HttpHeader.valueIn(headers, "content-encoding").isEmpty() && !length.isEmpty()) {
            return length.equals(String.valueOf(text.getBytes(UTF_8).length));
        }
        try {
            return HttpHeader.valueIn(headers, "content-type").matches("application/(\\w+\\+)?json.*")
                    && Json.MAPPER.readTree(text).isContainer();
        } catch (JacksonException _) {
            return false;
        }
    }
}
