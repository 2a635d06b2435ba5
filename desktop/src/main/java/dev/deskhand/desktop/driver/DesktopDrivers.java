package dev.deskhand.desktop.driver;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.ui.geometry.Size;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The connector for each kind of desktop. One is made, and its classes loaded, only when it is first needed. */
public final class DesktopDrivers implements AutoCloseable {
    /** The desktop that a session is asked to drive. */
    public sealed interface Request {
        /** The one that the caller's environment points at. */
        record Native() implements Request {}

        record Sandbox(String provider, String image, Size size, boolean network) implements Request {}

        record Remote(String endpoint, String os) implements Request {}
    }

    private final Map<String, Lazy<EndpointConnector>> byScheme = new LinkedHashMap<>();
    private final Map<String, Lazy<SandboxConnector>> byProvider = new LinkedHashMap<>();
    private final Lazy<NativeConnector> own;

    /** All registering must be done before the first desktop is asked for. */
    public DesktopDrivers(Supplier<NativeConnector> own) {
        this.own = new Lazy<>(own);
    }

    public DesktopDrivers endpoints(Supplier<EndpointConnector> connector, String... schemes) {
        var shared = new Lazy<>(connector);
        Stream.of(schemes).forEach(scheme -> byScheme.put(scheme, shared));
        return this;
    }

    public DesktopDrivers sandboxes(Supplier<SandboxConnector> connector, String provider) {
        byProvider.put(provider, new Lazy<>(connector));
        return this;
    }

    /** A ready desktop. After a failure nothing is left running. */
    public Desktop open(Request request, Caller caller, LiveConfig config, Deadline deadline) {
        return switch (request) {
            case Request.Native _ -> own.get().open(caller, deadline);
            case Request.Sandbox sandbox -> provider(sandbox.provider()).open(sandbox, caller, config, deadline);
            case Request.Remote remote -> connectorFor(remote).get().open(remote, caller, config, deadline);
        };
    }

    /** Throws if the request names an endpoint of a kind that has no connector. */
    public void requireKnownScheme(Request request) {
        if (request instanceof Request.Remote remote) {
            var _ = connectorFor(remote);
        }
    }

    public SandboxConnector provider(String name) {
        Lazy<SandboxConnector> connector = byProvider.get(name);
        if (connector == null) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "there is no sandbox provider " + Texts.quote(name) + " here",
                    "set sandbox_provider to one of " + String.join(", ", byProvider.keySet())
                            + "; iii works under `deskhand iii`");
        }
        return connector.get();
    }

    /** Whether the real desktop and this provider's sandboxes work for the caller, and how to mend them. */
    public List<DoctorFinding> diagnose(String provider, Caller caller, LiveConfig config, Deadline deadline) {
        var findings = new ArrayList<>(own.get().diagnose(caller, deadline));
        try {
            findings.addAll(provider(provider).diagnose(caller, config, deadline));
        } catch (Failure failure) {
            findings.add(DoctorFinding.limited("sandbox", failure));
        }
        return findings;
    }

    @Override
    public void close() {
        byProvider.values().forEach(connector -> connector.ifMade().ifPresent(SandboxConnector::close));
    }

    private Lazy<EndpointConnector> connectorFor(Request.Remote remote) {
        Lazy<EndpointConnector> connector =
                byScheme.get(URI.create(remote.endpoint()).getScheme());
        if (connector == null) {
            throw Failure.invalid(
                    "the endpoint's scheme is none of " + String.join(", ", byScheme.keySet()),
                    "write it like ws://host:8000");
        }
        return connector;
    }
}
