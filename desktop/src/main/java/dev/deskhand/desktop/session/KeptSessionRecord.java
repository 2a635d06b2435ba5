package dev.deskhand.desktop.session;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.desktop.driver.DesktopDrivers.Request;
import dev.deskhand.desktop.driver.SandboxLifecycle;
import dev.deskhand.ui.geometry.Size;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One kept session as it is stored. A released name never changes.
 *
 * @param ticket finds a sandbox again, and holds its token
 * @param owner names the process that has the session
 */
record KeptSessionRecord(
        @JsonProperty("caller") String callerId,
        @JsonProperty("id") String id,
        @JsonProperty("workspace") String workspace,
        @JsonProperty("environment") Map<String, String> environment,
        @JsonProperty("sandboxOnly") boolean sandboxOnly,
        @JsonProperty("link") String attachment,
        @JsonProperty("wish") Options options,
        @JsonProperty("sandbox") @Nullable Sandbox sandbox,
        @JsonProperty("remote") @Nullable Remote remote,
        @JsonProperty("ticket") @Nullable String ticket,
        @JsonProperty("owner") String owner) {
    /** What finds the user's files and tools again. The rest of an environment may hold secrets, and is not stored. */
    private static final Pattern KEPT_VARIABLES =
            Pattern.compile("PATH|HOME|USERPROFILE|(LOCAL)?APPDATA|XDG_\\w+|(DESKHAND|ROLEBOX)_\\w+_DIR|KUBECONFIG"
                    + "|DOCKER_(HOST|CONTEXT|CONFIG)|CONTAINER_(HOST|CONNECTION)|CONTAINERS_\\w*CONF");

    private static final String RELAYED = "RELAYED";
    private static final String DETACHED = "DETACHED";

    /** The start options that still matter once the desktop is open. */
    record Options(
            @JsonProperty("os") @Nullable String os,
            @JsonProperty("monitor") @Nullable Integer monitor) {}

    record Sandbox(
            @JsonProperty("provider") String provider,
            @JsonProperty("image") String image,
            @JsonProperty("size") ScreenSize size,
            @JsonProperty("network") boolean network) {
        static Sandbox of(Request.Sandbox box) {
            var size = new ScreenSize(box.size().width(), box.size().height());
            return new Sandbox(box.provider(), box.image(), size, box.network());
        }
    }

    record ScreenSize(
            @JsonProperty("width") int width,
            @JsonProperty("height") int height) {}

    record Remote(
            @JsonProperty("endpoint") String endpoint,
            @JsonProperty("os") String os) {}

    static KeptSessionRecord of(DesktopSession session, String owner) {
        Caller caller = session.caller();
        var variables = new TreeMap<>(caller.environment().variables());
        variables.keySet().removeIf(name -> !KEPT_VARIABLES.matcher(name).matches());
        Request request = session.origin().request();
        return new KeptSessionRecord(
                caller.id(),
                session.id(),
                caller.workspace().toString(),
                variables,
                caller.sandboxOnly(),
                caller.attachment() == Caller.Attachment.RELAYED ? RELAYED : DETACHED,
                new Options(session.options().os(), session.options().monitor()),
                request instanceof Request.Sandbox box ? Sandbox.of(box) : null,
                request instanceof Request.Remote far ? new Remote(far.endpoint(), far.os()) : null,
                session.handover().map(SandboxLifecycle.Handover::ticket).orElse(null),
                owner);
    }

    /** Its environment is {@code own}, but for the variables that were kept. */
    Caller toCaller(Environment own) {
        var variables = new HashMap<>(own.variables());
        variables.putAll(environment);
        return Caller.of(callerId, Path.of(workspace), new Environment(variables))
                .sandboxOnly(sandboxOnly)
                .over(attachment.equals(RELAYED) ? Caller.Attachment.RELAYED : Caller.Attachment.DETACHED);
    }

    StartOptions toOptions() {
        return new StartOptions(null, null, options.os, options.monitor, null, null, null);
    }

    DesktopOrigin toOrigin() {
        Request request = sandbox != null
                ? new Request.Sandbox(
                        sandbox.provider,
                        sandbox.image,
                        new Size(sandbox.size.width, sandbox.size.height),
                        sandbox.network)
                : new Request.Remote(requireNonNull(remote).endpoint, remote.os);
        return new DesktopOrigin(request, ticket, DesktopOrigin.Mode.HANDOVER);
    }
}
