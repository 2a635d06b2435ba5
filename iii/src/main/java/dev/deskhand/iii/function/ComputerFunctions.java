package dev.deskhand.iii.function;

import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.desktop.control.InputGuard;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.judge.BusJudges;
import dev.deskhand.iii.session.BusSessions;
import dev.deskhand.iii.settings.BusSettings;
import dev.deskhand.iii.trigger.SessionTriggers;
import dev.deskhand.ui.imaging.ImageCodec;
import java.util.function.Supplier;

/** All the functions that callers and the console page use. */
public final class ComputerFunctions {
    private ComputerFunctions() {}

    public static void offer(
            BusClient bus,
            ToolConnection connection,
            BusSessions stations,
            SessionTriggers triggers,
            ImageCodec imaging,
            Supplier<BusSettings> settings) {
        FunctionRegistrar registrar = FunctionRegistrar.of(bus, connection);
        var guard = new InputGuard();
        new SessionFunctions(stations).offerAt(registrar);
        new ObserveFunctions(stations, guard, new ScreenCapturer(imaging)).offerAt(registrar);
        new FilesFunction(stations).offerAt(registrar);
        new ActFunction(stations, guard, triggers).offerAt(registrar);
        new RunFunction(stations, guard, triggers, new BusJudges(bus), settings).offerAt(registrar);
    }
}
