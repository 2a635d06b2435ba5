package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.drivers.linux.dbus.DbusCall;
import dev.deskhand.drivers.linux.dbus.DbusConnection;
import dev.deskhand.drivers.linux.dbus.DbusSockets;
import dev.deskhand.drivers.linux.dbus.DbusValue;
import dev.deskhand.drivers.linux.system.StreamSocket;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.function.LongUnaryOperator;

/**
 * Where a desktop's buses are.
 *
 * @param session the session bus's address; empty if there is none
 * @param accessibility the accessibility bus's address; empty to ask the session bus for it
 * @param hostPid turns a process id that a bus reports into the one on this machine, or 0
 */
public record AtspiBuses(DbusSockets sockets, String session, String accessibility, LongUnaryOperator hostPid) {
    private static final Duration PATIENCE = Duration.ofSeconds(4);
    private static final String SERVICE = "org.a11y.Bus";
    private static final String PATH = "/org/a11y/bus";
    private static final String SUBJECT = "accessibility";

    static final String TURN_ON = "gdbus call --session --dest org.a11y.Bus --object-path /org/a11y/bus"
            + " --method org.freedesktop.DBus.Properties.Set org.a11y.Status IsEnabled '<true>'";

    /** The buses of the login session that the environment belongs to. */
    public static AtspiBuses of(Environment environment) {
        String session = environment
                .get("DBUS_SESSION_BUS_ADDRESS")
                .or(() -> environment.get("XDG_RUNTIME_DIR").map(folder -> "unix:path=" + folder + "/bus"))
                .orElse("");
        String accessibility = environment.get("AT_SPI_BUS_ADDRESS").orElse("");
        return new AtspiBuses(StreamSocket::unix, session, accessibility, pid -> pid);
    }

    /** Whether programs here expose their trees. It changes no setting. */
    public DoctorFinding diagnose(Deadline deadline) {
        try (DbusConnection _ = join(() -> {}, deadline)) {
            boolean off = isSwitchedOff(deadline);
            deadline.check("asking whether accessibility is on");
            return off
                    ? DoctorFinding.limited(
                            SUBJECT,
                            "it is switched off, so Qt, Chromium and some other programs expose no elements",
                            "the user can run `" + TURN_ON + "` (the setting persists) and restart those programs")
                    : DoctorFinding.ok(SUBJECT, "on (AT-SPI)");
        } catch (Failure failure) {
            deadline.checkCancelled();
            return DoctorFinding.limited(SUBJECT, failure);
        }
    }

    boolean isSwitchedOff(Deadline deadline) {
        try {
            DbusValue enabled = askSession(DbusCall.get(SERVICE, PATH, "org.a11y.Status", "IsEnabled"), deadline);
            return enabled.isPresent() && !enabled.isTrue();
        } catch (Failure _) {
            return false;
        }
    }

    DbusConnection join(Runnable onSignal, Deadline deadline) {
        try {
            return open("accessibility", address(deadline), onSignal, deadline);
        } catch (Failure failure) {
            throw failure.with(Elements.UNREACHABLE, true);
        }
    }

    private String address(Deadline deadline) {
        DbusCall question = DbusCall.of(SERVICE, PATH, SERVICE, "GetAddress");
        String address =
                accessibility.isEmpty() ? askSession(question, deadline).text() : accessibility;
        if (address.isEmpty()) {
            throw new Failure(
                    Code.NO_TREE,
                    "this session has no accessibility bus",
                    "install at-spi2-core, or work from computer_screenshot");
        }
        return address;
    }

    private DbusValue askSession(DbusCall request, Deadline deadline) {
        if (session.isEmpty()) {
            throw new Failure(
                    Code.NO_TREE,
                    "no session bus is known, so there are no elements",
                    "pass DBUS_SESSION_BUS_ADDRESS to Deskhand, or work from computer_screenshot");
        }
        try (DbusConnection connection = open("session", session, () -> {}, deadline)) {
            String activity = "asking the session bus about accessibility";
            return connection.call(request, deadline.within(PATIENCE), activity).value();
        }
    }

    private DbusConnection open(String which, String address, Runnable onSignal, Deadline deadline) {
        try {
            return DbusConnection.toBus(sockets, address, _ -> onSignal.run(), deadline.within(PATIENCE));
        } catch (IOException e) {
            throw new Failure(
                    e instanceof SocketTimeoutException ? Code.TIMEOUT : Code.NO_TREE,
                    "the " + which + " bus cannot be used ("
                            + Texts.cut(Texts.oneLine(String.valueOf(e.getMessage())), 120) + ")",
                    "check that DBUS_SESSION_BUS_ADDRESS is the desktop's, or work from computer_screenshot",
                    e);
        }
    }
}
