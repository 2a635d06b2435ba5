package dev.deskhand.drivers.linux.wayland.portal;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.SystemPermissions;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.linux.atspi.AtspiBuses;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Asks the user when pixels or input are first needed. After a no, only {@link #request} asks again. */
public final class PortalConsent implements SystemPermissions, AutoCloseable {
    private static final Duration FINDING = Duration.ofSeconds(5);

    /** The dialog stays up this long, whatever becomes of the call that raised it. */
    private static final Duration ANSWERING = Duration.ofMinutes(10);

    private static final String AGREE = "allow remote interaction and share the screen in the desktop's dialog";

    /** A session that the user has agreed to. */
    record Sharing(PortalSession portal, PortalSession.Grant grant) {
        boolean goesOn() {
            return portal.isOpen() && !portal.stopped().isDone();
        }

        PortalSession.SharedMonitor of(Display display, List<Display> displays) {
            return grant.monitors().stream()
                    .filter(shared -> shared.origin() != null
                            ? shared.origin().equals(display.bounds().origin())
                            : displays.stream()
                                    .filter(other -> displays.size() == 1
                                            || other.bounds().size().equals(shared.size()))
                                    .toList()
                                    .equals(List.of(display)))
                    .findFirst()
                    .orElseThrow(() -> new Failure(
                            Code.PERMISSION_DENIED,
                            "the user has not shared monitor " + display.id(),
                            "use another monitor"));
        }
    }

    private final String address;
    private final PortalRestoreToken token;
    private final Cancellation closing = new Cancellation();
    private @Nullable CompletableFuture<Optional<Sharing>> answer;

    private PortalConsent(String address, PortalRestoreToken token) {
        this.address = address;
        this.token = token;
    }

    /** Nothing if the login has no RemoteDesktop portal. It asks the user nothing. */
    public static Optional<PortalConsent> find(Environment environment, Deadline deadline) {
        String address = AtspiBuses.of(environment).session();
        try (var _ = new PortalSession(address, deadline.within(FINDING))) {
            return Optional.of(new PortalConsent(address, PortalRestoreToken.of(environment)));
        } catch (IOException | Failure _) {
            deadline.checkCancelled();
            return Optional.empty();
        }
    }

    @Override
    public Granted check(Deadline deadline) {
        Optional<Sharing> now = current().filter(Sharing::goesOn);
        boolean input = now.filter(sharing -> sharing.grant.input()).isPresent();
        boolean capture =
                now.filter(sharing -> !sharing.grant.monitors().isEmpty()).isPresent();
        return new Granted(input, capture, input && capture ? "" : AGREE);
    }

    @Override
    public void request(Deadline deadline) {
        CompletableFuture<Optional<Sharing>> asked;
        synchronized (this) {
            if (answer != null && answer.isDone()) {
                current().ifPresent(partial -> {
                    partial.portal.close();
                    token.keep("");
                });
                answer = null;
            }
            asked = asked();
        }
        if (mostOf(deadline).completes(asked)) {
            var _ = deadline.await(asked, "asking the user");
        }
    }

    /** A capture asks for consent itself, and fails without it. */
    @Override
    public void requireCapture(Deadline deadline) {}

    @Override
    public void close() {
        closing.cancel();
    }

    /** Whether the user has declined, or has stopped the sharing. */
    public synchronized boolean isRefused() {
        return isAnswered()
                && current().stream()
                        .allMatch(sharing -> sharing.portal.stopped().isDone());
    }

    void requireNotRefused() {
        if (isRefused()) {
            throw new Failure(
                            Code.UNSUPPORTED_SESSION,
                            "the user of this Wayland login has declined or stopped sharing it, so pixels, pointer and keys are out of reach",
                            "use computer_observe and computer_act; computer_permissions with request true asks again")
                    .with("permission", "desktop");
        }
    }

    /** The session, after asking for it if need be. */
    Sharing require(Deadline deadline) {
        requireNotRefused();
        CompletableFuture<Optional<Sharing>> asked = asked();
        if (!mostOf(deadline).completes(asked)) {
            throw DriverFailures.denied(
                    "the desktop is asking the user whether to share it", "ask them to " + AGREE + ", then try again");
        }
        Optional<Sharing> sharing = deadline.await(asked, "asking the user");
        requireNotRefused();
        return sharing.orElseThrow();
    }

    synchronized Optional<Sharing> current() {
        return isAnswered() ? requireNonNull(answer).join() : Optional.empty();
    }

    private boolean isAnswered() {
        return answer != null && answer.state() == Future.State.SUCCESS;
    }

    private synchronized CompletableFuture<Optional<Sharing>> asked() {
        boolean broken = current()
                .filter(sharing ->
                        !sharing.portal.isOpen() && !sharing.portal.stopped().isDone())
                .isPresent();
        if (answer == null || answer.isCompletedExceptionally() || broken) {
            answer = CompletableFuture.supplyAsync(this::ask, Thread::startVirtualThread);
        }
        return answer;
    }

    private Optional<Sharing> ask() {
        Deadline deadline = Deadline.after(ANSWERING, closing);
        PortalSession portal;
        try {
            portal = new PortalSession(address, deadline.within(FINDING));
        } catch (IOException e) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    "the desktop portal is out of reach (" + e.getMessage() + ")",
                    "restart xdg-desktop-portal",
                    e);
        }
        Optional<PortalSession.Grant> grant = Optional.empty();
        try {
            grant = portal.start(token.read(), deadline);
            token.keep(grant.map(PortalSession.Grant::token).orElse(""));
            return grant.map(given -> new Sharing(portal, given));
        } finally {
            if (grant.isEmpty()) {
                portal.close();
            } else {
                var _ = closing.onCancel(portal::close);
                // With the token, a tool call could undo the user's stop without a question.
                var _ = portal.stopped().thenRun(() -> token.keep(""));
            }
        }
    }

    /** Leaves time to say what is being waited for. */
    private static Deadline mostOf(Deadline deadline) {
        return deadline.within(deadline.remaining().multipliedBy(4).dividedBy(5));
    }
}
