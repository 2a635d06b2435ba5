package dev.deskhand.desktop.driver;

/** Which part of a desktop's elements is meant. */
public sealed interface ElementScope {
    /** The program whose window has the focus. */
    record Foreground() implements ElementScope {}

    record AppNamed(String name) implements ElementScope {}

    /** The program with this process id, as {@link Window#pid} gives it. */
    record AppWithPid(long pid) implements ElementScope {}

    record InWindow(long id) implements ElementScope {}

    /** An element, by its id, with all that is inside it. */
    record Under(String id) implements ElementScope {}
}
