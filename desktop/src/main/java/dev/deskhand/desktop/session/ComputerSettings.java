package dev.deskhand.desktop.session;

import dev.deskhand.core.config.ConfigSection;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.desktop.judge.JudgeSettings;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code computer} block of configuration. */
public record ComputerSettings(
        @Arg(value = "Remote desktop used when a call names no session", min = 0) @Nullable
        String defaultEndpoint,

        @Arg(value = "Label recorded on remote sessions", orElse = "linux")
        String os,

        @Arg(value = "Sessions that one caller may have", min = 0, max = 1000, orElse = "2")
        int maxSessions,

        @Arg(value = "Stop a session after this long unused; 0 never does", min = 0, orElse = "300000")
        long idleStopMs,

        @Arg(value = "Most frames a second in the live view", min = 1, max = 120, orElse = "15")
        int screencastFps,

        @Arg(
                value = "Long edge of a screenshot; 0 is unscaled",
                min = 0,
                max = 32767,
                orElse = "" + USUAL_SCREENSHOT_EDGE)
        int maxScreenshotDimension,

        @Arg(value = "JPEG quality", min = 1, max = 100, orElse = "70")
        int screenshotQuality,

        @Arg(value = "Longest that one action may take", min = 1, orElse = "120000")
        int commandTimeoutMs,

        @Arg(value = "Longest that a session may take to start", min = 1, orElse = "15000")
        int connectTimeoutMs,

        @Arg(value = "What runs sandboxes: bubblewrap, container, kubernetes or iii", orElse = BUILT_IN_PROVIDER)
        String sandboxProvider,

        @Arg(value = "Sandbox used when a call names no session", min = 0) @Nullable
        String sandboxImage,

        @Arg(value = "Width of a sandbox's screen", min = MIN_EDGE, max = MAX_EDGE, orElse = "1280")
        int sandboxWidth,

        @Arg(value = "Height of a sandbox's screen", min = MIN_EDGE, max = MAX_EDGE, orElse = "800")
        int sandboxHeight,

        @Arg(value = "Whether sandboxes may reach the network", orElse = "true")
        boolean sandboxNetwork,

        @Arg(value = "More absolute paths that the built-in sandbox may read", max = 100, orElse = "[]")
        List<String> sandboxReadOnly,

        @Arg("The model that picks the steps of computer_run") @Nullable
        JudgeSettings judge,

        @Arg(value = "Keys that press the emergency stop, or off", max = 100, orElse = "ctrl+alt+shift+p")
        String pauseHotkey,

        @Arg(value = "iii provider: when its service may stop an unused guest", min = 0, orElse = "86400")
        long sandboxIdleTimeoutSecs,

        @Arg(value = "macOS: starting a session asks for Screen Recording, and fails without it", orElse = "true")
        boolean screenCapturePreflight,

        @Inline RemoteSettings remote,
        @Inline GuestSettings guests) {

    public static final int MIN_EDGE = 200;
    public static final int MAX_EDGE = 8192;
    public static final int USUAL_SCREENSHOT_EDGE = 1280;

    /** The image of the built-in sandbox. */
    public static final String BUILT_IN_IMAGE = "desktop";

    public static final String BUILT_IN_PROVIDER = "bubblewrap";

    public static final ConfigSection<ComputerSettings> SECTION =
            new ConfigSection<>("computer", ComputerSettings.class, ComputerSettings::narrowedBy);

    public ComputerSettings {
        var _ = chordOf(pauseHotkey);
        if (!sandboxReadOnly.stream().allMatch(path -> path.matches("(/[^/\\x00]+)+/?"))) {
            throw Failure.invalid("sandbox_read_only takes absolute paths below /", "write it like [/opt/editor]");
        }
    }

    /** The emergency stop's keys, unless they are switched off. */
    public Optional<KeyChord> hotkey() {
        return chordOf(pauseHotkey);
    }

    private static Optional<KeyChord> chordOf(String keys) {
        if (keys.equals("off")) {
            return Optional.empty();
        }
        KeyChord chord = KeyChord.parse(List.of(keys));
        if (chord.held().isEmpty() && !(chord.key() instanceof NamedKey named && !named.isModifier())) {
            throw Failure.invalid(
                    "pause_hotkey would be pressed in ordinary typing", "write it like ctrl+alt+p, or off");
        }
        return Optional.of(chord);
    }

    /** An untrusted project may allow fewer sessions, cut the network, and ask for the built-in sandbox. */
    private ComputerSettings narrowedBy(ComputerSettings project) {
        boolean wantsSandbox =
                sandboxImage == null && defaultEndpoint == null && BUILT_IN_IMAGE.equals(project.sandboxImage);
        return new ComputerSettings(
                defaultEndpoint,
                os,
                Math.min(maxSessions, project.maxSessions),
                idleStopMs,
                screencastFps,
                maxScreenshotDimension,
                screenshotQuality,
                commandTimeoutMs,
                connectTimeoutMs,
                sandboxProvider,
                wantsSandbox ? BUILT_IN_IMAGE : sandboxImage,
                sandboxWidth,
                sandboxHeight,
                sandboxNetwork && project.sandboxNetwork,
                sandboxReadOnly,
                judge,
                pauseHotkey,
                sandboxIdleTimeoutSecs,
                screenCapturePreflight,
                remote,
                guests);
    }
}
