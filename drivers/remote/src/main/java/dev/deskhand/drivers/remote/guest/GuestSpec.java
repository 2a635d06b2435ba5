package dev.deskhand.drivers.remote.guest;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.desktop.session.GuestSettings;
import dev.deskhand.ui.geometry.Size;
import java.util.regex.Pattern;

/** All that makes two guests interchangeable. */
public record GuestSpec(String image, Size size, boolean network, GuestSettings settings) {
    /** The image's user. */
    public static final int USER = 1000;

    public static final String HOME = "/home/desk";

    /** Marks our guests among others. */
    public static final String LABEL = "deskhand.dev/desktop";

    private static final Pattern IMAGE = Pattern.compile("[a-z0-9][\\w.:/@-]*");

    /** Engines also take these, and would then read the host's own files as an image. */
    private static final Pattern TRANSPORT =
            Pattern.compile("(dir|oci|sif|tarball|ostree|(oci|docker)-archive|docker-daemon|containers-storage):.*");

    public GuestSpec {
        if (!IMAGE.matcher(image).matches() || TRANSPORT.matcher(image).matches()) {
            throw Failure.invalid(
                    Texts.quote(image, 80) + " is not the name of an image",
                    "write it like registry.example/team/desktop:1");
        }
    }

    static GuestSpec of(DesktopDrivers.Request.Sandbox request, GuestSettings settings) {
        String image =
                request.image().equals(ComputerSettings.BUILT_IN_IMAGE) ? settings.desktopImage() : request.image();
        return new GuestSpec(image, request.size(), request.network(), settings);
    }

    public Failure missingImage(String words) {
        return new Failure(
                Code.IMAGE_NOT_FOUND,
                "the image " + image + " cannot be had: " + Texts.oneLine(Texts.cut(words, 300)),
                "check its name, or ask the user to build one with images/desktop/build and set desktop_image");
    }
}
