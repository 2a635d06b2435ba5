package dev.deskhand.browser.cdp;

import dev.deskhand.browser.engine.Emulation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.ui.geometry.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Applies a tab's {@link Emulation} to each of its sessions, since frames in other processes and workers inherit little. */
final class CdpEmulator {
    private final CdpSession main;
    private volatile Emulation emulation = Emulation.NONE;
    private volatile @Nullable Size viewport;
    private volatile String realAgent = "";

    CdpEmulator(CdpSession main) {
        this.main = main;
    }

    CompletableFuture<JsonNode> resize(@Nullable Size size) {
        viewport = size;
        return main.send(CdpCommand.setDeviceMetrics(size, emulation.device()));
    }

    /** For a session that has not begun to run. */
    void introduce(CdpSession session) {
        changes(Emulation.NONE, emulation).forEach(session::tell);
    }

    void apply(Emulation next, List<CdpSession> sessions, Deadline deadline) {
        if (realAgent.isEmpty()) {
            realAgent = main.connection()
                    .root()
                    .call(CdpCommand.of("Browser.getVersion"), deadline)
                    .path("userAgent")
                    .asString();
        }
        List<CdpCommand> commands = changes(emulation, next);
        if (next.differs(emulation, Emulation::device)) {
            main.call(CdpCommand.setDeviceMetrics(viewport, next.device()), deadline);
        }
        for (CdpCommand command : commands) {
            main.call(command, deadline);
            sessions.stream().filter(session -> !session.equals(main)).forEach(session -> session.tell(command));
        }
        emulation = next;
    }

    /** What the browser may refuse comes first. */
    private List<CdpCommand> changes(Emulation before, Emulation next) {
        var commands = new ArrayList<CdpCommand>();
        if (next.differs(before, Emulation::timezone)) {
            commands.add(CdpCommand.overrideTimezone(next.timezone()));
        }
        if (next.differs(before, Emulation::locale)) {
            commands.add(CdpCommand.overrideLocale(next.locale()));
        }
        if (next.differs(before, Emulation::locale) || next.differs(before, Emulation::agent)) {
            commands.add(CdpCommand.overrideAgent(
                    Objects.toString(next.agent(), next.locale() == null ? "" : realAgent), next.locale()));
        }
        if (next.differs(before, Emulation::device)) {
            commands.add(CdpCommand.emulateTouch(next.device() != null));
        }
        if (next.differs(before, Emulation::colorScheme) || next.differs(before, Emulation::reducedMotion)) {
            commands.add(CdpCommand.emulateMedia(next));
        }
        if (next.differs(before, Emulation::position)) {
            commands.add(CdpCommand.overridePosition(next.position()));
        }
        if (next.differs(before, Emulation::offline)) {
            commands.add(CdpCommand.emulateOffline(next.offline()));
        }
        return commands;
    }
}
