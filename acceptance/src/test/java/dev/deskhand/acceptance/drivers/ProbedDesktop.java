package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Windows.Change;
import dev.deskhand.drivers.common.TestDesktop;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.keys.KeyChord;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/**
 * A driver under test, with two real programs on its desktop. A subclass implements the suite of each capability that
 * its desktop has, and fails if it leaves one out.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class ProbedDesktop implements ScreenContract, InputContract {

    protected final ScratchUser scratch = new ScratchUser();
    TestDesktop hands;

    ProbeWindow probe;
    ProbeWindow other;

    protected abstract TestDesktop open();

    @Override
    public TestDesktop hands() {
        return hands;
    }

    @Override
    public Desktop desktop() {
        return hands.desktop();
    }

    @Override
    public ProbeWindow probe() {
        return probe;
    }

    @Override
    public ProbeWindow other() {
        return other;
    }

    @Override
    public List<Rect> monitors() {
        return List.of(new Rect(0, 0, 1280, 800));
    }

    /** Puts both windows in their places, and focuses the probe. */
    protected void arrange() {
        hands.change(other, new Change.Place(AWAY));
        hands.change(probe, new Change.Place(HOME));
        desktop().windows().focus(probe.windowId(), soon());
    }

    @Override
    public Rect boundsOf(ProbeWindow program) {
        return hands.window(program).bounds();
    }

    @BeforeAll
    void startPrograms() {
        hands = open();

        probe = start(ProbeWindow.titled("Première 窓").target("dot", 50, 60, 10, RED));
        other = start(ProbeWindow.titled("Other").background(0x0000FF));
    }

    @BeforeEach
    void tidy() {
        arrange();
        hands.empty(probe);
        other.forget();
    }

    @AfterAll
    void stop() {
        try (scratch) {
            hands.close();
        }
    }

    @Test
    public void itRunsTheSuiteOfEveryCapabilityThatItHas() {
        Desktop desktop = desktop();
        Map.of(
                        WindowManagementContract.class, offers(desktop::windows),
                        ClipboardContract.class, offers(desktop::clipboard),
                        ElementsContract.class,
                                offers(desktop::elements)
                                        && desktop.elements().support(soon()).level() == DoctorFinding.Level.OK,
                        AppLauncherContract.class, offers(desktop::launcher),
                        HotkeyContract.class,
                                offers(() -> desktop.hotkey(KeyChord.parse(List.of("shift")), () -> {}, soon())
                                        .close()),
                        ScreenDamageContract.class, desktop.screen().damage().isPresent(),
                        SystemPermissionsContract.class, desktop.permissions().isPresent(),
                        SandboxLifecycleContract.class, desktop.sandbox().isPresent())
                .forEach((suite, offered) -> assertThat(suite.isInstance(this))
                        .as("it implements %s", suite.getSimpleName())
                        .isEqualTo(offered));
    }

    private static boolean offers(Runnable use) {
        try {
            use.run();
            return true;
        } catch (Failure failure) {
            assertThat(failure.code()).isEqualTo(Code.NOT_SUPPORTED);
            return false;
        }
    }
}
