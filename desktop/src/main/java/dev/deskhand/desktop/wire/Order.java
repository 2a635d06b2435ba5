package dev.deskhand.desktop.wire;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Finding;
import dev.deskhand.desktop.driver.Action;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.Permissions;
import dev.deskhand.desktop.driver.Query;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.Tree;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.desktop.screenshot.Camera;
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
public sealed interface Order<R> {
    R on(Post post, Deadline deadline);

    /** What an order finds at the far end. */
    interface Post {
        Desktop desktop();

        Camera camera();

        /** Tells the asker of the topic when the future ends. */
        void tellOf(Topic topic, CompletableFuture<?> change);
    }

    /** An order that changes something, and so is never sent twice. */
    interface Deed {}

    /** What can be watched. */
    enum Topic {
        SCREEN,
        WINDOWS,
        ELEMENTS
    }

    /** The answer to an order that has none. */
    record Done() {}

    record Displays() implements Order<List<Display>> {
        @Override
        public List<Display> on(Post post, Deadline deadline) {
            return post.desktop().screen().displays(deadline);
        }
    }

    /** Its answer travels as a binary message. It is refused if the monitors are then not those {@code seen}, if any. */
    record Photograph(Rect area, Camera.Film film, List<Display> seen) implements Order<Camera.Print> {
        @Override
        public Camera.Print on(Post post, Deadline deadline) {
            Screen screen = post.desktop().screen();
            if (!area.hasArea() || (long) area.w() * area.h() > 1 << 27) {
                throw Failure.invalid(
                        area + " is empty, or far larger than any screen", "capture a part of the screen");
            }
            requireSeen(screen, deadline);
            Camera.Print print = post.camera().print(screen, area, film, deadline);
            requireSeen(screen, deadline);
            return print;
        }

        private void requireSeen(Screen screen, Deadline deadline) {
            if (!seen.isEmpty() && !seen.equals(screen.displays(deadline))) {
                throw new Failure(Code.STALE_SCREENSHOT, "the monitors have changed", "try again");
            }
        }
    }

    /** Is answered once the watch is set. The change itself comes as an event, once. */
    record Watch(Topic topic) implements Order<Done> {
        @Override
        public Done on(Post post, Deadline deadline) {
            Desktop desktop = post.desktop();
            post.tellOf(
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

    record Validate(Gesture gesture) implements Order<Done> {
        @Override
        public Done on(Post post, Deadline deadline) {
            post.desktop().input().validate(gesture, deadline);
            return new Done();
        }
    }

    record Perform(Action action) implements Order<Done>, Deed {
        @Override
        public Done on(Post post, Deadline deadline) {
            post.desktop().perform(action, deadline);
            return new Done();
        }
    }

    record Pointer() implements Order<Point> {
        @Override
        public Point on(Post post, Deadline deadline) {
            return post.desktop().input().pointer(deadline);
        }
    }

    record ListWindows() implements Order<List<Window>> {
        @Override
        public List<Window> on(Post post, Deadline deadline) {
            return post.desktop().windows().list(deadline);
        }
    }

    record GetWindow(long id) implements Order<Window> {
        @Override
        public Window on(Post post, Deadline deadline) {
            return post.desktop().windows().get(id, deadline);
        }
    }

    record WindowAt(Point point) implements Order<Optional<Long>> {
        @Override
        public Optional<Long> on(Post post, Deadline deadline) {
            return post.desktop().windows().at(point, deadline);
        }
    }

    record Descends(long pid, long ancestor) implements Order<Boolean> {
        @Override
        public Boolean on(Post post, Deadline deadline) {
            return post.desktop().windows().descends(pid, ancestor, deadline);
        }
    }

    record Focus(long id) implements Order<Done>, Deed {
        @Override
        public Done on(Post post, Deadline deadline) {
            post.desktop().windows().focus(id, deadline);
            return new Done();
        }
    }

    record ChangeWindow(long id, Windows.Change change) implements Order<Optional<Window>>, Deed {
        @Override
        public Optional<Window> on(Post post, Deadline deadline) {
            return post.desktop().windows().change(id, change, deadline);
        }
    }

    record ReadClipboard() implements Order<Optional<String>> {
        @Override
        public Optional<String> on(Post post, Deadline deadline) {
            return post.desktop().clipboard().read(deadline);
        }
    }

    record WriteClipboard(String text) implements Order<Done>, Deed {
        @Override
        public Done on(Post post, Deadline deadline) {
            post.desktop().clipboard().write(text, deadline);
            return new Done();
        }
    }

    record CheckPermissions() implements Order<Permissions.Granted> {
        @Override
        public Permissions.Granted on(Post post, Deadline deadline) {
            return post.desktop()
                    .permissions()
                    .map(system -> system.check(deadline))
                    .orElse(new Permissions.Granted(true, true, ""));
        }
    }

    /** No deed: asking twice raises one prompt, and input must not queue behind a person's answer. */
    record RequestPermissions() implements Order<Done> {
        @Override
        public Done on(Post post, Deadline deadline) {
            post.desktop().permissions().ifPresent(system -> system.request(deadline));
            return new Done();
        }
    }

    record TreeSupport() implements Order<Finding> {
        @Override
        public Finding on(Post post, Deadline deadline) {
            return post.desktop().elements().support(deadline);
        }
    }

    record ReadTree(Query query) implements Order<Tree> {
        @Override
        public Tree on(Post post, Deadline deadline) {
            return post.desktop().elements().read(query, deadline);
        }
    }

    record Verbs(String id) implements Order<Set<Elements.Verb>> {
        @Override
        public Set<Elements.Verb> on(Post post, Deadline deadline) {
            return post.desktop().elements().verbs(id, deadline);
        }
    }

    record Operate(String id, Elements.Verb verb, String text) implements Order<Boolean>, Deed {
        @Override
        public Boolean on(Post post, Deadline deadline) {
            return post.desktop().elements().perform(id, verb, text, deadline);
        }
    }

    /** Starts an installed application by its name, and is answered with its process id there. */
    record Launch(String application) implements Order<Long>, Deed {
        @Override
        public Long on(Post post, Deadline deadline) {
            return post.desktop().launcher().application(application, deadline).pid();
        }
    }
}
