package dev.deskhand.drivers.linux.x11.windows;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ProgramStatus;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.common.ProgramProbe;
import dev.deskhand.drivers.linux.x11.server.X11Atom;
import dev.deskhand.drivers.linux.x11.server.X11ClientSync;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Asks the programs of one server how far they have come. */
final class X11ProgramProbe implements ProgramProbe {
    private static final Pattern SPLASH_TITLE = Pattern.compile("(?i)^$|splash|loading|start(ing|up)");
    private static final int MOTIF_HAS_DECORATIONS = 2;

    private final X11Server server;
    private final X11ClientSync clientSync;

    /** The own window of a manager that left its first question unanswered, or 0. Some never answer. */
    private volatile int muteManager;

    private volatile int answeringManager;

    X11ProgramProbe(X11Server server) {
        this.server = server;
        clientSync = new X11ClientSync(server);
    }

    @Override
    public Optional<Window> focused(Deadline deadline) {
        int manager = server.manager(deadline);
        if (manager != muteManager) {
            if (clientSync.manager(deadline)) {
                answeringManager = manager;
            } else if (manager != answeringManager) {
                muteManager = manager;
            }
        }
        return find(Integer.toUnsignedLong(server.focused(deadline)), deadline);
    }

    @Override
    public Optional<Window> find(long id, Deadline deadline) {
        return X11WindowQuery.read(server, other -> Integer.toUnsignedLong(other) == id, deadline).stream()
                .findFirst();
    }

    @Override
    public Answer ping(Window window, Duration patience, Deadline deadline) {
        int id = (int) window.id();
        if (!clientSync.answersPings(id, deadline)) {
            return Answer.CANNOT_ASK;
        }
        return clientSync.ping(id, patience, deadline) ? Answer.GIVEN : Answer.MISSING;
    }

    @Override
    public void flush(Deadline deadline) {
        server.connection().sync(List.of(), deadline);
    }

    /** Many windows draw their own title bar, so the lack of one is not enough. */
    ProgramStatus.Splash splash(Window window, Deadline deadline) {
        int id = (int) window.id();
        if (has(id, X11Atom.NET_WM_WINDOW_TYPE, X11Atom.NET_WM_WINDOW_TYPE_SPLASH, deadline)) {
            return ProgramStatus.Splash.YES;
        }
        int[] hints = server.property(id, X11Atom.MOTIF_WM_HINTS, deadline).numbers();
        boolean bare = hints.length > 2 && (hints[0] & MOTIF_HAS_DECORATIONS) != 0 && hints[2] == 0;
        boolean likely = bare
                && (SPLASH_TITLE.matcher(window.title().strip()).find()
                        || has(id, X11Atom.NET_WM_STATE, X11Atom.NET_WM_STATE_SKIP_TASKBAR, deadline));
        return likely ? ProgramStatus.Splash.LIKELY : ProgramStatus.Splash.NO;
    }

    private boolean has(int window, X11Atom list, X11Atom member, Deadline deadline) {
        return server.property(window, list, deadline).contains(server.atom(member));
    }
}
