package dev.deskhand.drivers.macos;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.SystemPermissions;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.NativeThreads;

/** The two permissions. Without one macOS reports no error: it captures the bare wallpaper, or drops the input. */
record MacPermissions(MacSystem mac, NativeThreads threads) implements SystemPermissions {
    private static final String ASKING = "asking macOS about permissions";

    @Override
    public Granted check(Deadline deadline) {
        return threads.call(deadline, ASKING, () -> {
            boolean input = mac.isTrusted();
            boolean capture = mac.mayCapture();
            String missing =
                    input ? "Screen Recording" : capture ? "Accessibility" : "Accessibility and Screen Recording";
            return new Granted(input, capture, input && capture ? "" : instruction(missing));
        });
    }

    @Override
    public void request(Deadline deadline) {
        threads.run(deadline, ASKING, () -> {
            if (!mac.isTrusted()) {
                mac.askToBeTrusted();
            }
            if (!mac.mayCapture()) {
                mac.askToCapture();
            }
        });
    }

    @Override
    public void requireCapture(Deadline deadline) {
        threads.run(deadline, ASKING, () -> {
            if (!mac.mayCapture()) {
                mac.askToCapture();
                requireCapture(mac);
            }
        });
    }

    static void requireCapture(MacSystem mac) {
        if (!mac.mayCapture()) {
            throw denied("Screen Recording", "screen_capture");
        }
    }

    static void requireTrust(MacSystem mac) {
        if (!mac.isTrusted()) {
            throw denied("Accessibility", "accessibility");
        }
    }

    /** On the lock screen, keys would go to its password field. */
    static void requireInput(MacSystem mac) {
        requireTrust(mac);
        if (mac.isLocked()) {
            throw DriverFailures.denied("the screen is locked", "ask the user to unlock it");
        }
    }

    private static Failure denied(String setting, String permission) {
        return new Failure(
                        Code.PERMISSION_DENIED,
                        "macOS has not granted " + setting,
                        "call computer_permissions with request true; the user must " + instruction(setting))
                .with("permission", permission)
                .with("next_action", ASK);
    }

    private static String instruction(String setting) {
        return "allow " + setting
                + " for the program that runs Deskhand in System Settings > Privacy & Security, and restart it";
    }
}
