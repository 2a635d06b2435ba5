package dev.deskhand.acceptance.drivers;

import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.util.List;

/**
 * What the suite of each capability works with: a desktop whose main monitor is 1280 by 800, and two real programs on
 * it. Each test begins with the probe focused and empty at {@link #HOME}, and the other at {@link #AWAY}.
 */
public interface CapabilityContract {
    int RED = 0xFF0000;
    Rect HOME = new Rect(100, 120, 400, 300);
    Rect AWAY = new Rect(700, 120, 400, 300);
    Point DOT = HOME.origin().plus(new Point(55, 65));

    TestDesktop hands();

    Desktop desktop();

    ProbeWindow probe();

    ProbeWindow other();

    ProbeWindow start(ProbeWindow.Options options);

    /** The primary one first. */
    List<Rect> monitors();

    Rect boundsOf(ProbeWindow program);
}
