package dev.deskhand.app.product;

import dev.deskhand.browser.session.BrowserDisplays;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.tool.Call;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.desktop.session.DesktopSessions;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shows a visible browser on the desktop that the caller's desktop tools use. */
record DesktopScreens(Supplier<DesktopSessions> sessions) implements BrowserDisplays {
    /** Why our own driver may not work on a desktop where a browser shows perfectly well. */
    private static final Set<Code> UNDRIVEN = Set.of(Code.NO_DISPLAY, Code.UNSUPPORTED_SESSION, Code.NOT_SUPPORTED);

    @Override
    public Environment screenFor(Call call, @Nullable String sessionId) {
        if (!call.config().current().gate("computerUse").open()) {
            return OWN.screenFor(call, sessionId);
        }
        Environment own = call.caller().environment();
        DesktopSession session;
        try (var lease = sessions.get().use(sessionId, call)) {
            session = lease.session();
        } catch (Failure failure) {
            if (sessionId == null
                    && UNDRIVEN.contains(failure.code())
                    && sessions.get().lastStarted(call.caller()).isEmpty()) {
                return OWN.screenFor(call, null);
            }
            throw failure;
        }
        if (session.isNative()) {
            return own;
        }
        // The sandbox shares no memory with the host, and the browser must not appear on the real desktop's buses.
        return own.with("DISPLAY", session.desktop().lendDisplay())
                .without("WAYLAND_DISPLAY")
                .without("XAUTHORITY")
                .without("AT_SPI_BUS_ADDRESS")
                .with("DBUS_SESSION_BUS_ADDRESS", "disabled:")
                .with("NO_AT_BRIDGE", "1")
                .with("QT_X11_NO_MITSHM", "1");
    }
}
