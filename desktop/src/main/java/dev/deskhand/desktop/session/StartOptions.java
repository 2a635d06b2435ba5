package dev.deskhand.desktop.session;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.desktop.driver.DesktopDrivers.Request;
import dev.deskhand.ui.geometry.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The session that a caller asks for. Whatever it leaves open comes from the settings. */
public record StartOptions(
        @Arg(value = "\"desktop\" boots a private sandbox", min = 0, max = 500) @Nullable
        String image,

        @Arg(value = "URL of a remote desktop, or \"native\"", min = 0, max = 2000) @Nullable
        String endpoint,

        @Arg(value = "Label only", min = 0, max = 40) @Nullable
        String os,

        @Arg(value = "Display to capture by default", min = 0) @Nullable
        Integer monitor,

        @Arg(min = ComputerSettings.MIN_EDGE, max = ComputerSettings.MAX_EDGE) @Nullable
        Integer width,

        @Arg(min = ComputerSettings.MIN_EDGE, max = ComputerSettings.MAX_EDGE) @Nullable
        Integer height,

        @Arg("false keeps a sandbox offline") @Nullable Boolean network) {

    public static final StartOptions DEFAULTS = new StartOptions(null, null, null, null, null, null, null);

    /** The desktop that this comes to, or a refusal if the caller may not have it. */
    public Request toRequest(Caller caller, ComputerSettings settings) {
        if (image != null && endpoint != null) {
            throw Failure.invalid("image and endpoint name two different desktops", "give one of them");
        }
        String usualImage = settings.sandboxImage() == null && caller.sandboxOnly()
                ? ComputerSettings.BUILT_IN_IMAGE
                : settings.sandboxImage();
        String chosenImage = image != null || endpoint != null ? image : usualImage;
        if (chosenImage != null) {
            requireImageAllowed(chosenImage, caller, settings);
            return sandbox(chosenImage, settings);
        } else if (width != null || height != null || network != null) {
            throw Failure.invalid("width, height and network describe a sandbox", "add image: \"desktop\"");
        }
        String chosenEndpoint = endpoint != null ? endpoint : settings.defaultEndpoint();
        if (chosenEndpoint == null || chosenEndpoint.equals(DesktopSession.NATIVE)) {
            requireRealDesktopAllowed(caller);
            return new Request.Native();
        }
        EndpointUrl url = EndpointUrl.parse(chosenEndpoint);
        requireEndpointAllowed(url, caller, settings);
        return new Request.Remote(url.toString(), os != null ? os : settings.os());
    }

    private static void requireEndpointAllowed(EndpointUrl url, Caller caller, ComputerSettings settings) {
        String usual = settings.defaultEndpoint();
        boolean isUsual = usual != null
                && !usual.equals(DesktopSession.NATIVE)
                && EndpointUrl.parse(usual).equals(url);
        if (!isUsual && !settings.remote().allows(url, caller.sandboxOnly())) {
            throw unlisted("endpoint", settings.remote().allowedEndpoints());
        }
    }

    private static void requireImageAllowed(String name, Caller caller, ComputerSettings settings) {
        boolean isUsual = name.equals(ComputerSettings.BUILT_IN_IMAGE) || name.equals(settings.sandboxImage());
        if (!isUsual && !settings.remote().allowsImage(name, caller.sandboxOnly())) {
            throw unlisted("image", settings.remote().allowedImages());
        }
    }

    private static Failure unlisted(String kind, @Nullable List<String> allowed) {
        return allowed == null
                ? sandboxOnly("an " + kind + " that the user did not configure")
                : new Failure(
                        Code.POLICY_DENIED,
                        "the setting allowed_" + kind + "s does not list that " + kind,
                        allowed.isEmpty() ? "leave " + kind + " out" : "use one of " + allowed);
    }

    static void requireRealDesktopAllowed(Caller caller) {
        if (caller.sandboxOnly()) {
            throw sandboxOnly("the real desktop");
        }
    }

    private Request sandbox(String chosenImage, ComputerSettings settings) {
        if (Boolean.TRUE.equals(network) && !settings.sandboxNetwork()) {
            throw new Failure(
                    Code.POLICY_DENIED, "the sandbox_network setting keeps sandboxes offline", "leave network out");
        }
        var size = new Size(
                width != null ? width : settings.sandboxWidth(), height != null ? height : settings.sandboxHeight());
        return new Request.Sandbox(
                settings.sandboxProvider(), chosenImage, size, network != null ? network : settings.sandboxNetwork());
    }

    private static Failure sandboxOnly(String refused) {
        return new Failure(
                Code.POLICY_DENIED,
                "Deskhand runs with --sandbox, which refuses " + refused,
                "leave session_id out, or call computer_start with image: \"desktop\"");
    }
}
