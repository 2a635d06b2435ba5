package dev.deskhand.iii.sandbox;

import static dev.deskhand.iii.sandbox.BusGuest.PART_BYTES;
import static java.util.Objects.requireNonNullElse;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.desktop.driver.ScreenDamage;
import dev.deskhand.desktop.screenshot.RemoteScreen;
import dev.deskhand.desktop.screenshot.ScreenCapturer.EncodeOptions;
import dev.deskhand.desktop.screenshot.ScreenCapturer.EncodedImage;
import dev.deskhand.drivers.common.MultiMonitorCapture;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.EncodedPicture;
import dev.deskhand.ui.imaging.ImageFormat;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A guest's one display. ImageMagick makes the picture there, and it comes out as Base64 on standard output. */
record BusGuestScreen(BusGuest guest, Size size) implements RemoteScreen {

    /** Prints the file's size and name, then its first part. A file that fits in that is removed at once. */
    private static final String CAPTURE = """
            set -e; part=$1; format=$2; shift 2
            find /tmp -maxdepth 1 -name 'deskhand-shot.*' -mmin +5 -delete 2>/dev/null || true
            file=$(mktemp /tmp/deskhand-shot.XXXXXX)
            import -silent -window root "$@" "$format:$file" || { rm -f "$file"; exit 1; }
            bytes=$(wc -c <"$file")
            echo "shot $bytes $file"
            head -c "$part" "$file" | base64
            [ "$bytes" -gt "$part" ] || rm -f "$file"
            """;

    private static final String REST = """
            set -e; echo "shot 0 $1"; tail -c "+$(($2 + 1))" "$1" | head -c "$3" | base64
            [ "$(wc -c <"$1")" -gt "$(($2 + $3))" ] || rm -f "$1"
            """;

    /** A login shell may print a greeting before it. */
    private static final Pattern HEADING = Pattern.compile("(?m)^shot +(\\d{1,9}) (\\S+)$");

    @Override
    public List<Display> displays(Deadline deadline) {
        return remembered();
    }

    @Override
    public List<Display> remembered() {
        return List.of(new Display(0, 0, 0, size.width(), size.height(), 1, true, "sandbox"));
    }

    @Override
    public ScreenCapture capture(Rect area, Deadline deadline) {
        return MultiMonitorCapture.ofPart(area, Rect.of(size), part -> {
            byte[] png = encode(part, new EncodeOptions(ImageFormat.PNG, 0, 0), deadline)
                    .picture()
                    .bytes();
            return ScreenCapture.decode(png);
        });
    }

    @Override
    public Optional<ScreenDamage> damage() {
        return Optional.empty();
    }

    /** Its one display never changes. */
    @Override
    public Optional<EncodedImage> encode(Rect area, EncodeOptions options, List<Display> seen, Deadline deadline) {
        return Optional.of(encode(area, options, deadline));
    }

    private EncodedImage encode(Rect area, EncodeOptions options, Deadline deadline) {
        ImageFormat format = requireNonNullElse(options.format(), ImageFormat.PNG);
        Size scaled = options.longEdge() == 0 ? area.size() : area.size().fitting(options.longEdge());
        var arguments = new ArrayList<>(List.of("" + PART_BYTES, format == ImageFormat.JPEG ? "jpeg" : "png24"));
        if (!area.equals(Rect.of(size))) {
            arguments.addAll(List.of("-crop", area.size() + "+" + area.x() + "+" + area.y(), "+repage"));
        }
        if (!scaled.equals(area.size())) {
            arguments.addAll(List.of("-resize", scaled + "!"));
        }
        if (format == ImageFormat.JPEG) {
            arguments.addAll(List.of("-quality", "" + options.quality()));
        }
        byte[] bytes = fetch(guest.script(CAPTURE, arguments, deadline).text(), deadline);
        if (bytes.length < 2 || (bytes[0] & 0xFF) != (format == ImageFormat.JPEG ? 0xFF : 0x89)) {
            throw noPicture();
        }
        return new EncodedImage(new EncodedPicture(format, scaled, bytes), false);
    }

    private byte[] fetch(String first, Deadline deadline) {
        Matcher heading = headingOf(first);
        int total = Integer.parseInt(heading.group(1));
        var bytes = new ByteArrayOutputStream();
        bytes.writeBytes(partIn(first));
        while (bytes.size() < total) {
            if (bytes.size() % PART_BYTES != 0 || total > EncodedPicture.MAX_BYTES) {
                throw noPicture();
            }
            bytes.writeBytes(partIn(
                    guest.script(REST, List.of(heading.group(2), "" + bytes.size(), "" + PART_BYTES), deadline)
                            .text()));
        }
        return bytes.toByteArray();
    }

    private static Matcher headingOf(String output) {
        Matcher heading = HEADING.matcher(output);
        if (!heading.find()) {
            throw noPicture();
        }
        return heading;
    }

    private static byte[] partIn(String output) {
        try {
            byte[] part = Base64.getMimeDecoder()
                    .decode(output.substring(headingOf(output).end()));
            if (part.length > 0) {
                return part;
            }
        } catch (IllegalArgumentException _) {
            // The same as none.
        }
        throw noPicture();
    }

    private static Failure noPicture() {
        return new Failure(
                Code.SANDBOX_FAILED,
                "the sandbox sent no whole picture",
                "check that the image has ImageMagick's import");
    }
}
