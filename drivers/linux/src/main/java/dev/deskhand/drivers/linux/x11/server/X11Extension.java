package dev.deskhand.drivers.linux.x11.server;

/** The protocol extensions that we look for. */
public enum X11Extension {
    DAMAGE("DAMAGE"),
    RANDR("RANDR"),
    RESOURCES("X-Resource"),
    SHM("MIT-SHM"),
    XINPUT("XInputExtension"),
    XKB("XKEYBOARD"),
    XTEST("XTEST"),
    XWAYLAND("XWAYLAND");

    final String spelling;

    X11Extension(String spelling) {
        this.spelling = spelling;
    }
}
