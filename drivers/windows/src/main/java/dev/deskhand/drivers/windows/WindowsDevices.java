package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.windows.bindings.User32.USER32;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.drivers.common.DriverFailures;
import dev.deskhand.drivers.common.InputDelivery;
import dev.deskhand.drivers.common.InputDevices;
import dev.deskhand.drivers.common.InputEvent;
import dev.deskhand.drivers.common.InputPacing;
import dev.deskhand.drivers.common.InputPlan;
import dev.deskhand.drivers.common.NativeThreads;
import dev.deskhand.drivers.common.Polling;
import dev.deskhand.drivers.windows.bindings.User32;
import dev.deskhand.drivers.windows.bindings.User32.Hkl;
import dev.deskhand.drivers.windows.bindings.User32.Hwnd;
import dev.deskhand.drivers.windows.bindings.User32.WinPoint;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The keyboard and the pointer. Its one thread keeps the calls in order. */
final class WindowsDevices implements InputDevices {
    private static final String SENDING = "sending input";
    private static final List<Integer> MODIFIERS = List.of(0x10, 0x11, 0x12, 0x5B, 0x5C);

    private static final Duration ACTIVATION = Duration.ofMillis(1500);
    private static final Duration HANDING_ON = Duration.ofMillis(100);

    private final NativeThreads threads;
    private final Set<NamedKey> ours = ConcurrentHashMap.newKeySet();

    /** The window that had the keyboard when another was clicked. It keeps it until the other has read the click. */
    private final AtomicLong leaving = new AtomicLong();

    WindowsDevices(NativeThreads threads) {
        this.threads = threads;
    }

    static boolean isDown(int code) {
        return USER32.GetAsyncKeyState(code) < 0;
    }

    /** Under the layout of the window that has the keyboard. */
    static List<VirtualKey> keysOf(KeyChord chord) {
        int thread = USER32.GetWindowThreadProcessId(USER32.GetForegroundWindow(), null);
        Hkl layout = USER32.GetKeyboardLayout(thread);
        return VirtualKey.of(chord, character -> USER32.VkKeyScanExW((char) character, layout));
    }

    @Override
    public InputPacing pacing() {
        return InputPacing.UNCONFIRMED;
    }

    @Override
    public void check(InputPlan plan, Deadline deadline) {
        plan.all(InputEvent.HeldKey.class).forEach(InputEvent.HeldKey::requireModifier);
        threads.run(deadline, "checking the desktop", () -> {
            plan.chords().forEach(WindowsDevices::keysOf);
            requireKeyboard();
            plan.points().forEach(point -> InputRestrictions.requireReachable(Win32Queries.windowAt(point)));
        });
    }

    @Override
    public Sender begin(InputPlan plan, Deadline deadline) {
        check(plan, deadline);
        if (!plan.events().stream().allMatch(InputEvent.Motion.class::isInstance)) {
            awaitModifiersReleased(deadline);
            awaitActivation(deadline);
        }
        return this::sendNext;
    }

    @Override
    public Optional<Point> pointer(Deadline deadline) {
        return Optional.of(threads.call(deadline, "finding the pointer", WindowsDevices::position));
    }

    private void sendNext(Queue<InputEvent> events, Deadline deadline) {
        switch (events.remove()) {
            case InputEvent.Motion motion -> moveTo(motion.to(), deadline);
            case InputEvent.Button button -> {
                button(button.button(), button.down(), button.click(), deadline);
                // Programs ask for the modifiers only when they get to the click.
                if (events.peek() instanceof InputEvent.HeldKey) {
                    awaitReading(() -> Win32Queries.windowAt(position()), deadline);
                }
            }
            case InputEvent.Wheel wheel -> send(deadline, batch -> batch.wheel(wheel.direction()));
            case InputEvent.HeldKey key -> modifier(key.requireModifier(), key.down(), deadline);
            case InputEvent.Tap tap -> press(tap.chord(), tap.hold(), deadline);
            case InputEvent.Text text -> type(text.withLineFeeds(), deadline);
            case InputEvent.Pause pause -> pause.await(deadline);
        }
    }

    private void moveTo(Point point, Deadline deadline) {
        threads.run(deadline, SENDING, () -> {
            Rect all = Display.union(GdiScreen.displays());
            require(new SendInputBatch().motion(point, all));
            // Fractions of the desktop can round to the next pixel.
            if (!position().equals(point)) {
                USER32.SetCursorPos(point.x(), point.y());
            }
        });
    }

    private void button(Gesture.Button button, boolean down, int click, Deadline deadline) {
        send(deadline, batch -> {
            if (down && click == 1) {
                long front = USER32.GetForegroundWindow().address();
                Win32WindowReader.of(Win32Queries.windowAt(position()))
                        .filter(hit -> hit.id() != front)
                        .ifPresent(_ -> leaving.set(front));
            }
            return batch.button(button, down);
        });
    }

    private void modifier(NamedKey key, boolean down, Deadline deadline) {
        var _ = down ? ours.add(key) : ours.remove(key);
        send(deadline, batch -> batch.key(VirtualKey.of(key), down));
    }

    private void press(KeyChord chord, InputEvent.Pause hold, Deadline deadline) {
        List<VirtualKey> keys = threads.call(deadline, SENDING, () -> keysOf(chord));
        if (keys.isEmpty()) {
            // The layout has no key for this character, so there is none to hold.
            send(deadline, batch -> batch.text(chord.key().toString()));
            return;
        }
        InputDelivery.holdDown(
                () -> send(deadline, batch -> batch.keys(keys, true)),
                hold,
                cleanUp -> send(cleanUp, batch -> batch.keys(keys.reversed(), false)),
                deadline);
    }

    private void type(String piece, Deadline deadline) {
        awaitModifiersReleased(deadline);
        send(deadline, batch -> {
            requireKeyboard();
            return batch.text(piece);
        });
    }

    private void send(Deadline deadline, UnaryOperator<SendInputBatch> fill) {
        threads.run(deadline, SENDING, () -> require(fill.apply(new SendInputBatch())));
    }

    private void awaitActivation(Deadline deadline) {
        long former = leaving.getAndSet(0);
        BooleanSupplier switched = () -> {
            Hwnd front = USER32.GetForegroundWindow();
            return !front.isNull() && front.address() != former;
        };
        if (former != 0 && Polling.until(ACTIVATION, deadline, switched)) {
            awaitReading(USER32::GetForegroundWindow, deadline);
        }
    }

    /** An empty message is answered once the window reads messages again. Toolkits then deal with their input. */
    private void awaitReading(Supplier<Hwnd> window, Deadline deadline) {
        threads.run(
                deadline,
                SENDING,
                () -> USER32.SendMessageTimeoutW(
                        window.get(), User32.WM_NULL, 0, 0, User32.SMTO_NORMAL, (int) ACTIVATION.toMillis(), null));
        deadline.sleep(HANDING_ON, "waiting for the clicked window");
    }

    private void awaitModifiersReleased(Deadline deadline) {
        if (ours.isEmpty()) {
            Polling.awaitModifiersReleased(deadline, () -> MODIFIERS.stream().noneMatch(WindowsDevices::isDown));
        }
    }

    private static void requireKeyboard() {
        InputRestrictions.requireOwnDesktop();
        InputRestrictions.requireReachable(USER32.GetForegroundWindow());
    }

    private static Point position() {
        var point = new NativeRef<>(WinPoint.class);
        if (!USER32.GetCursorPos(point)) {
            InputRestrictions.requireOwnDesktop();
            throw new Failure(Code.DISPLAY_LOST, "Windows does not tell where the pointer is", "try again");
        }
        return new Point(point.get().x(), point.get().y());
    }

    private static void require(SendInputBatch inputs) {
        if (!inputs.send()) {
            throw DriverFailures.denied(
                    "Windows did not take all of the input",
                    "look for a lock screen, a minimised remote session, or a program that blocks input");
        }
    }
}
