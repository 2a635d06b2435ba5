package dev.deskhand.desktop.wire;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.SystemPermissions;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * One request to a far desktop, and what it does there. The names of these records, of their components and of all that
 * they hold are the protocol: executors and drivers of different releases must keep understanding each other.
 */
public sealed interface ExecutorRequest<R> {
    R execute(Context context, Deadline deadline);

    /** What an order finds at the far end. */
    interface Context {
        Desktop desktop();

        ScreenCapturer camera();

        /** Tells the asker of the topic when the future ends. */
        void notifyOf(Topic topic, CompletableFuture<?> change);
    }

    /** An order that changes something, and so is never sent twice. */
    interface Mutation {}

    /** What can be watched. */
    enum Topic {
        SCREEN,
        WINDOWS,
        ELEMENTS
    }

    /** The answer to an order that has none. */
    record Done() {}

    record Displays() implements ExecutorRequest<List<Display>> {
        @Override
        public List<Display> execute(Context context, Deadline deadline) {
            return context.desktop().screen().displays(deadline);
        }
    }

    /** Its answer travels as a binary message. It is refused if the monitors are then not those {@code seen}, if any. */
    record Photograph(Rect area, ScreenCapturer.EncodeOptions film, List<Display> seen)
            implements ExecutorRequest<ScreenCapturer.EncodedImage> {
        @Override
        public ScreenCapturer.EncodedImage execute(Context context, Deadline deadline) {
            Screen screen = context.desktop().screen();
            if (!area.hasArea() || (long) area.w() * area.h() > 1 << 27) {
                throw Failure.invalid(
                        area + " is empty, or far larger than any screen", "capture a part of the screen");
            }
            requireSeen(screen, deadline);
            ScreenCapturer.EncodedImage image = context.camera().encode(screen, area, film, deadline);
            requireSeen(screen, deadline);
            return image;
        }

        private void requireSeen(Screen screen, Deadline deadline) {
            if (!seen.isEmpty() && !seen.equals(screen.displays(deadline))) {
                throw new Failure(Code.STALE_SCREENSHOT, "the monitors have changed", "try again");
            }
        }
    }

    /** Is answered once the watch is set. The change itself comes as an event, once. */
    record Watch(Topic topic) implements ExecutorRequest<Done> {
        @Override
        public Done execute(Context context, Deadline deadline) {
            Desktop desktop = context.desktop();
            context.notifyOf(
                    topic,
                    switch (topic) {
                        case SCREEN ->
                            desktop.screen()
                                    .damage()
                                    .<CompletableFuture<?>>map(damage -> damage.next(deadline))
                                    .orElseGet(CompletableFuture::new);
                        case WINDOWS -> desktop.windows().nextChange(deadline);
                        case ELEMENTS -> desktop.elements().nextChange(deadline);
                    });
            return new Done();
        }
    }

    record Validate(Gesture gesture) implements ExecutorRequest<Done> {
        @Override
        public Done execute(Context context, Deadline deadline) {
            context.desktop().input().validate(gesture, deadline);
            return new Done();
        }
    }

    record Perform(InputAction action) implements ExecutorRequest<Done>, Mutation {
        @Override
        public Done execute(Context context, Deadline deadline) {
            context.desktop().perform(action, deadline);
            return new Done();
        }
    }

    record Pointer() implements ExecutorRequest<Point> {
        @Override
        public Point execute(Context context, Deadline deadline) {
            return context.desktop().input().pointer(deadline);
        }
    }

    record ListWindows() implements ExecutorRequest<WindowList> {
        @Override
        public WindowList execute(Context context, Deadline deadline) {
            return context.desktop().windows().list(deadline);
        }
    }

    record GetWindow(long id) implements ExecutorRequest<Window> {
        @Override
        public Window execute(Context context, Deadline deadline) {
            return context.desktop().windows().get(id, deadline);
        }
    }

    record WindowAt(Point point) implements ExecutorRequest<Optional<Long>> {
        @Override
        public Optional<Long> execute(Context context, Deadline deadline) {
            return context.desktop().windows().at(point, deadline);
        }
    }

    record Descends(long pid, long ancestor) implements ExecutorRequest<Boolean> {
        @Override
        public Boolean execute(Context context, Deadline deadline) {
            return context.desktop().transport().processes().descends(pid, ancestor, deadline);
        }
    }

    record Focus(long id) implements ExecutorRequest<Done>, Mutation {
        @Override
        public Done execute(Context context, Deadline deadline) {
            context.desktop().windows().focus(id, deadline);
            return new Done();
        }
    }

    record ChangeWindow(long id, Windows.Change change) implements ExecutorRequest<Optional<Window>>, Mutation {
        @Override
        public Optional<Window> execute(Context context, Deadline deadline) {
            return context.desktop().windows().change(id, change, deadline);
        }
    }

    record ReadClipboard() implements ExecutorRequest<Optional<String>> {
        @Override
        public Optional<String> execute(Context context, Deadline deadline) {
            return context.desktop().clipboard().read(deadline);
        }
    }

    record WriteClipboard(String text) implements ExecutorRequest<Done>, Mutation {
        @Override
        public Done execute(Context context, Deadline deadline) {
            context.desktop().clipboard().write(text, deadline);
            return new Done();
        }
    }

    record CheckPermissions() implements ExecutorRequest<SystemPermissions.Granted> {
        @Override
        public SystemPermissions.Granted execute(Context context, Deadline deadline) {
            return context.desktop()
                    .permissions()
                    .map(system -> system.check(deadline))
                    .orElse(new SystemPermissions.Granted(true, true, ""));
        }
    }

    /** No deed: asking twice raises one prompt, and input must not queue behind a person's answer. */
    record RequestPermissions() implements ExecutorRequest<Done> {
        @Override
        public Done execute(Context context, Deadline deadline) {
            context.desktop().permissions().ifPresent(system -> system.request(deadline));
            return new Done();
        }
    }

    record TreeSupport() implements ExecutorRequest<DoctorFinding> {
        @Override
        public DoctorFinding execute(Context context, Deadline deadline) {
            return context.desktop().elements().support(deadline);
        }
    }

    record ReadTree(TreeQuery query) implements ExecutorRequest<ElementTree> {
        @Override
        public ElementTree execute(Context context, Deadline deadline) {
            return context.desktop().elements().read(query, deadline);
        }
    }

    record Verbs(String id) implements ExecutorRequest<Set<Elements.Verb>> {
        @Override
        public Set<Elements.Verb> execute(Context context, Deadline deadline) {
            return context.desktop().elements().verbs(id, deadline);
        }
    }

    record Operate(String id, Elements.Verb verb, String text) implements ExecutorRequest<Boolean>, Mutation {
        @Override
        public Boolean execute(Context context, Deadline deadline) {
            return context.desktop().elements().perform(id, verb, text, deadline);
        }
    }

    /** Starts an installed application by its name, and is answered with its process id there. */
    record Launch(String application) implements ExecutorRequest<Long>, Mutation {
        @Override
        public Long execute(Context context, Deadline deadline) {
            return context.desktop()
                    .launcher()
                    .application(application, deadline)
                    .pid();
        }
    }
}
