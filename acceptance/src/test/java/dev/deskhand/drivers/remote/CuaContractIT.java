package dev.deskhand.drivers.remote;

import static dev.deskhand.drivers.common.TestDesktop.soon;

import dev.deskhand.acceptance.drivers.ClipboardContract;
import dev.deskhand.acceptance.drivers.ProbedDesktop;
import dev.deskhand.core.websocket.WebSocketClient;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.desktop.wire.ExecutorProtocol;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.testkit.ExecutorProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.ui.geometry.Rect;
import java.net.URI;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;

/** The driver for cua's servers, against our executor's answers to cua's commands. Another driver places the windows. */
class CuaContractIT extends ProbedDesktop implements ClipboardContract {
    private TestDisplay display;
    private TestDesktop windowManager;

    @Override
    protected TestDesktop open() {
        display = TestDisplay.start(scratch);
        URI url =
                URI.create(ExecutorProcess.start(scratch, display.environment()).url());
        var address = new ExecutorAddress(
                url.toString(),
                limit -> WebSocketClient.connect(url, null, ExecutorProtocol.MAX_MESSAGE_BYTES, limit),
                ExecutorProcess.TOKEN,
                "",
                Duration.ofMinutes(1));
        windowManager = new TestDesktop(new ExecutorDesktop(address, ExecutorSocket.open(address, soon())));
        return new TestDesktop(new CuaDesktop(address, ExecutorSocket.open(address, soon()), "linux"));
    }

    @AfterAll
    void disconnect() {
        windowManager.close();
    }

    @Override
    public ProbeWindow start(ProbeWindow.Options options) {
        return options.start(display);
    }

    @Override
    protected void arrange() {
        windowManager.change(other(), new Windows.Change.Place(AWAY));
        windowManager.change(probe(), new Windows.Change.Place(HOME));
        windowManager.desktop().windows().focus(probe().windowId(), soon());
    }

    @Override
    public Rect boundsOf(ProbeWindow program) {
        return windowManager.window(program).bounds();
    }
}
