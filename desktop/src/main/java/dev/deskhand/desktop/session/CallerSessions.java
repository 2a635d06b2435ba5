package dev.deskhand.desktop.session;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * One caller's sessions: those that live or are starting, why the others ended, and which was started last.
 * Whoever uses a method that is not synchronized holds this object's lock.
 */
final class CallerSessions {
    private static final int REMEMBERED_ENDINGS = 64;

    private static final List<String> DISPLAY_VARIABLES = List.of(
            "DISPLAY",
            "XAUTHORITY",
            "WAYLAND_DISPLAY",
            "XDG_SESSION_TYPE",
            "DBUS_SESSION_BUS_ADDRESS",
            "AT_SPI_BUS_ADDRESS");

    private final Map<String, CompletableFuture<DesktopSession>> held = new LinkedHashMap<>();
    private final Map<String, String> endings = BoundedMap.newest(REMEMBERED_ENDINGS);
    private @Nullable String last;
    private boolean lastWasImplicitFailure;

    /** The key of the plain "native" session. Each call of one caller may bring its own display, so there can be several. */
    static String nativeKey(Caller caller) {
        return DesktopSession.NATIVE + "\0"
                + DISPLAY_VARIABLES.stream().map(caller.environment()::get).toList();
    }

    /** The id that callers know a key by. */
    static String idOf(String key) {
        return key.startsWith(DesktopSession.NATIVE + "\0") ? DesktopSession.NATIVE : key;
    }

    /** Whether this session is on a real desktop, but not on the one that the caller names now. */
    boolean isOnAnotherDisplay(String id, Caller caller) {
        return live().stream()
                .anyMatch(session -> session.id().equals(id)
                        && session.isNative()
                        && !nativeKey(session.caller()).equals(nativeKey(caller)));
    }

    /** The id of the session that was started last, whatever became of it. */
    synchronized Optional<String> last() {
        return lastWasImplicitFailure ? Optional.empty() : Optional.ofNullable(last);
    }

    /** Whether the caller ever asked for a session, after which it never gets the real desktop unasked. */
    boolean everAsked() {
        return last != null;
    }

    void makeLast(String id) {
        last = id;
        lastWasImplicitFailure = false;
    }

    /** A session that started by itself and failed may be tried again by the next call. */
    synchronized void allowRetryOf(String id) {
        lastWasImplicitFailure |= id.equals(last);
    }

    void add(String id, CompletableFuture<DesktopSession> session) {
        held.put(id, session);
        endings.remove(id);
    }

    Optional<CompletableFuture<DesktopSession>> find(String id) {
        return Optional.ofNullable(held.get(id));
    }

    /** Forgets a session, remembering why as the end of the sentence "session c1 …". */
    void remove(String key, String why) {
        held.remove(key);
        if (!idOf(key).equals(DesktopSession.NATIVE)) {
            endings.putIfAbsent(key, why);
        }
    }

    /** Forgets and returns the sessions that callers know by this id. */
    List<CompletableFuture<DesktopSession>> removeAll(String id, String why) {
        List<String> keys =
                held.keySet().stream().filter(key -> idOf(key).equals(id)).toList();
        List<CompletableFuture<DesktopSession>> removed =
                keys.stream().map(held::get).toList();
        keys.forEach(key -> remove(key, why));
        return removed;
    }

    synchronized List<String> ids() {
        return held.keySet().stream().map(CallerSessions::idOf).distinct().toList();
    }

    /** The ids that count towards the limit. */
    List<String> startedIds() {
        return held.keySet().stream()
                .filter(id -> !idOf(id).equals(DesktopSession.NATIVE))
                .toList();
    }

    synchronized List<DesktopSession> live() {
        return held.values().stream()
                .filter(session -> session.state() == Future.State.SUCCESS)
                .map(CompletableFuture::join)
                .toList();
    }

    Failure missing(String id) {
        String why = endings.get(id);
        String others = startedIds().isEmpty() ? "" : ", or pass session_id " + String.join(" or ", startedIds());
        return new Failure(
                Code.NO_SUCH_SESSION,
                why != null ? "session " + id + " " + why : "you have no session " + Texts.quote(idOf(id)),
                "call computer_start" + others + " (session_id \"native\" is the user's real desktop)");
    }
}
