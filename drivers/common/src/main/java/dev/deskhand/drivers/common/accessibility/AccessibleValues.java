package dev.deskhand.drivers.common.accessibility;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.ui.tree.ElementState;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Predicate;

/** Conversions between what systems say of elements and what we do. */
public final class AccessibleValues {
    private AccessibleValues() {}

    /** The verbs or states that hold. */
    public static <E extends Enum<E>> Set<E> those(Class<E> kind, Predicate<E> holds) {
        Set<E> all = EnumSet.allOf(kind);
        all.removeIf(holds.negate());
        return all;
    }

    /** The states of a window's element, with those that only the window system knows. */
    public static Set<ElementState> withStatesOf(Window window, Set<ElementState> own) {
        return those(
                ElementState.class,
                state -> own.contains(state)
                        || (state == ElementState.ACTIVE && window.focused())
                        || (state == ElementState.MINIMIZED && window.minimized())
                        || (state == ElementState.MAXIMIZED && window.maximized()));
    }

    /** The number that a slider's new value stands for. */
    public static double number(String text) {
        try {
            return new BigDecimal(text.strip()).doubleValue();
        } catch (NumberFormatException _) {
            throw Failure.invalid(
                            "this element holds a number, and text is none", "give text such as \"42\" or \"0.5\"")
                    .withSent(Failure.Sent.NOTHING);
        }
    }

    /** A number as a value, without a needless fraction. */
    public static String text(double number) {
        return number == Math.rint(number) && Math.abs(number) < 1e15
                ? Long.toString((long) number)
                : Double.toString(number);
    }
}
