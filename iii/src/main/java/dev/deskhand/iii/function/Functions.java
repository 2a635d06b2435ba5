package dev.deskhand.iii.function;

import dev.deskhand.core.toolbox.Connection;
import dev.deskhand.desktop.control.InputGuard;
import dev.deskhand.desktop.screenshot.Camera;
import dev.deskhand.iii.bus.Bus;
import dev.deskhand.iii.judge.BusJudges;
import dev.deskhand.iii.session.Stations;
import dev.deskhand.iii.settings.BusSettings;
import dev.deskhand.iii.trigger.Topics;
import dev.deskhand.ui.imaging.Imaging;
import java.util.function.Supplier;

/** All the functions that callers and the console page use. */
public final class Functions {
    private Functions() {}

    public static void offer(
            Bus bus,
            Connection connection,
            Stations stations,
            Topics topics,
            Imaging imaging,
            Supplier<BusSettings> settings) {
        Counter counter = Counter.of(bus, connection);
        var guard = new InputGuard();
        new SessionFunctions(stations).offerAt(counter);
        new LookFunctions(stations, guard, new Camera(imaging)).offerAt(counter);
        new FilesFunction(stations).offerAt(counter);
        new ActFunction(stations, guard, topics).offerAt(counter);
        new RunFunction(stations, guard, topics, new BusJudges(bus), settings).offerAt(counter);
    }
}
