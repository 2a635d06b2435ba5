package dev.deskhand.desktop.driver;

/** Which part of a desktop's elements is meant. */
public sealed interface Scope {
    /** The program whose window has the focus. */
    record Foreground() implements Scope {}

    record AppNamed(String name) implements Scope {}

    /** The program with this process id, as {@link Window#pid} gives it. */
    record AppWithPid(long pid) implements Scope {}

    record InWindow(long id) implements Scope {}

    /** An element, by its id, with all that is inside it. */
    record Under(String id) implements Scope {}
}
