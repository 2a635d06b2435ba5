package dev.deskhand.drivers.linux.wayland;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.desktop.driver.ScreenDamage;
import dev.deskhand.drivers.common.InputDevices;
import dev.deskhand.drivers.common.InputPacing;
import dev.deskhand.drivers.common.InputPlan;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.util.List;
import java.util.Optional;

/** The screen and the devices of a login on which only elements work. */
record UnavailableScreenAndInput(String obstacle) implements Screen, InputDevices {
    @Override
    public List<Display> displays(Deadline deadline) {
        throw refusal();
    }

    @Override
    public ScreenCapture capture(Rect area, Deadline deadline) {
        throw refusal();
    }

    @Override
    public Optional<ScreenDamage> damage() {
        return Optional.empty();
    }

    @Override
    public InputPacing pacing() {
        return InputPacing.UNCONFIRMED;
    }

    @Override
    public void check(InputPlan plan, Deadline deadline) {
        throw refusal();
    }

    @Override
    public Sender begin(InputPlan plan, Deadline deadline) {
        throw refusal();
    }

    @Override
    public Optional<Point> pointer(Deadline deadline) {
        throw refusal();
    }

    private Failure refusal() {
        return new Failure(
                Code.UNSUPPORTED_SESSION,
                "this is a Wayland login and " + obstacle + ", so pixels, pointer and keys are out of reach",
                "use computer_observe and computer_act, or start a sandbox with computer_start image \"desktop\"");
    }
}
