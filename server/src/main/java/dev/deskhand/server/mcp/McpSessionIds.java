package dev.deskhand.server.mcp;

import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.text.Digests;
import dev.deskhand.core.text.Nonces;
import java.util.Set;

/**
 * The values of {@code Mcp-Session-Id}. Each carries a proof that we issued it, so it still names its caller after a
 * restart. A client told to start afresh would become a new caller, whose default is the real desktop.
 */
final class McpSessionIds {
    private static final int REMEMBERED_ENDINGS = 4096;
    private static final int HALF = 32;

    private final String secret;
    private final Set<String> ended = BoundedMap.set(REMEMBERED_ENDINGS);

    McpSessionIds(String secret) {
        this.secret = secret;
    }

    String issue() {
        return signed(Nonces.ofBytes(HALF / 2));
    }

    synchronized boolean isLive(String id) {
        return id.length() == 2 * HALF && id.equals(signed(id.substring(0, HALF))) && !ended.contains(id);
    }

    synchronized void end(String id) {
        ended.add(id);
    }

    /** Events show this, so it must not give the id away. */
    static String callerOf(String id) {
        return "mcp-http-" + Digests.fileName(id);
    }

    private String signed(String nonce) {
        return nonce + Digests.of(nonce + secret).substring(0, HALF);
    }
}
