package dev.deskhand.desktop.wire;

import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.driver.InputGrab;
import dev.deskhand.desktop.driver.ProgramStatus;
import dev.deskhand.desktop.driver.SystemPermissions;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.CellRange;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.TableCells;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One request to an executor, whose answer is an {@code R}. Executors and drivers of different releases must keep
 * understanding each other; {@link ProtocolNames} says what each request, and all that it holds, is called.
 */
public sealed interface ExecutorRequest<R> {
    /** A request that changes something, and so is never sent twice. */
    interface Mutation {}

    /** What can be watched. */
    enum Topic {
        SCREEN,
        WINDOWS,
        ELEMENTS
    }

    /** The answer to a request that has none. */
    record Done() {}

    record ListDisplays() implements ExecutorRequest<List<Display>> {}

    /** Its answer travels as a binary message. It is refused if the monitors are then not those {@code seen}, if any. */
    record CaptureImage(Rect area, ScreenCapturer.EncodeOptions options, List<Display> seen)
            implements ExecutorRequest<ScreenCapturer.EncodedImage> {}

    /** Is answered once the watch is set. The change itself comes as an event, once. */
    record Watch(Topic topic) implements ExecutorRequest<Done> {}

    record Validate(Gesture gesture) implements ExecutorRequest<Done> {}

    record Perform(InputAction action) implements ExecutorRequest<Done>, Mutation {}

    record GetPointer() implements ExecutorRequest<Point> {}

    record ListWindows() implements ExecutorRequest<WindowList> {}

    record GetWindow(long id) implements ExecutorRequest<Window> {}

    record WindowAt(Point point) implements ExecutorRequest<Optional<Long>> {}

    record Descends(long pid, long ancestor) implements ExecutorRequest<Boolean> {}

    record Focus(long id) implements ExecutorRequest<Done>, Mutation {}

    record ChangeWindow(long id, Windows.Change change) implements ExecutorRequest<Optional<Window>>, Mutation {}

    record Kill(long id) implements ExecutorRequest<Boolean>, Mutation {}

    record AwaitProgram(@Nullable Long id, Duration work, Duration patience)
            implements ExecutorRequest<ProgramStatus> {}

    record GetGrab() implements ExecutorRequest<Optional<InputGrab>> {}

    record ReadClipboard() implements ExecutorRequest<Optional<String>> {}

    record WriteClipboard(String text) implements ExecutorRequest<Done>, Mutation {}

    record CheckPermissions() implements ExecutorRequest<SystemPermissions.Granted> {}

    /** No mutation: asking twice raises one prompt, and input must not queue behind a person's answer. */
    record RequestPermissions() implements ExecutorRequest<Done> {}

    record TreeSupport() implements ExecutorRequest<DoctorFinding> {}

    record ReadTree(TreeQuery query) implements ExecutorRequest<ElementTree> {}

    record ReadCells(String id, CellRange range) implements ExecutorRequest<Optional<TableCells>> {}

    record ReadSelectedText(List<String> ids) implements ExecutorRequest<List<String>> {}

    record ListVerbs(String id) implements ExecutorRequest<Set<Elements.Verb>> {}

    record PerformVerb(String id, Elements.Verb verb, String text) implements ExecutorRequest<Boolean>, Mutation {}

    record CoverAt(String id, Point point) implements ExecutorRequest<Optional<Element>> {}

    record SelectText(String id, String text, int earlier) implements ExecutorRequest<Boolean>, Mutation {}

    /** Starts an installed application by its name, and is answered with its process id there. */
    record Launch(String application) implements ExecutorRequest<Long>, Mutation {}
}
