package dev.deskhand.iii.function;

import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.judge.BusJudges;
import dev.deskhand.iii.session.BusSessions;
import dev.deskhand.iii.settings.BusSettings;
import java.util.function.Supplier;

/** All the functions that callers and the console page use. */
public final class ComputerFunctions {
    private ComputerFunctions() {}

    public static void offer(
            BusClient bus, ToolConnection connection, BusSessions sessions, Supplier<BusSettings> settings) {

        var registrar = new FunctionRegistrar(bus);
        var tools = new BusTools(connection);
        new SessionFunctions(sessions, tools).offerAt(registrar);
        new ScreenFunctions(sessions, tools).offerAt(registrar);
        new FindFunction(sessions, tools).offerAt(registrar);
        new FilesFunction(sessions, tools).offerAt(registrar);
        new ActFunction(sessions, tools).offerAt(registrar);
        new RunFunction(sessions, tools, new BusJudges(bus), settings).offerAt(registrar);
    }
}
