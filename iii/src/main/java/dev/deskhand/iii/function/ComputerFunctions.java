package dev.deskhand.iii.function;

import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.bus.SessionTriggers;
import dev.deskhand.iii.judge.BusJudges;
import dev.deskhand.iii.session.BusSessions;
import dev.deskhand.iii.session.NativeGestures;
import dev.deskhand.iii.settings.BusSettings;
import java.util.function.Supplier;

/** All the functions that callers and the console page use. */
public final class ComputerFunctions {
    private ComputerFunctions() {}

    public static void offer(
            BusClient bus,
            ToolConnection connection,
            BusSessions sessions,
            SessionTriggers triggers,
            Supplier<BusSettings> settings) {
        var registrar = new FunctionRegistrar(bus);
        var tools = new BusTools(connection);
        var gestures = new NativeGestures();
        new SessionFunctions(sessions, tools).offerAt(registrar);
        new ScreenFunctions(sessions, tools, gestures).offerAt(registrar);
        new FindFunction(sessions, tools, gestures).offerAt(registrar);
        new FilesFunction(sessions, connection).offerAt(registrar);
        new ActFunction(sessions, tools, gestures, triggers).offerAt(registrar);
        new RunFunction(sessions, tools, gestures, triggers, new BusJudges(bus), settings).offerAt(registrar);
    }
}
