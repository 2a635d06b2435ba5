package dev.deskhand.drivers.common.accessibility;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.List;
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

    /** The root that holds a program's windows. */
    public static Element application(String id, String name, List<Element> windows) {
        Set<ElementState> states = EnumSet.of(ElementState.ENABLED, ElementState.VISIBLE);
        return new Element(id, ElementRole.APPLICATION, name, "", null, states, null, windows);
    }

    /** A window's element, with the states that only the window system knows. */
    public static Element asWindow(Element top, Window window, boolean fullScreen) {
        Set<ElementState> states = those(
                ElementState.class,
                state -> top.is(state)
                        || (state == ElementState.ACTIVE && window.focused())
                        || (state == ElementState.MODAL && window.modal())
                        || (state == ElementState.MINIMIZED && window.minimized())
                        || (state == ElementState.MAXIMIZED && window.maximized())
                        || (state == ElementState.FULLSCREEN && fullScreen));
        return new Element(
                top.id(), top.role(), top.name(), top.description(), null, states, top.bounds(), top.children());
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
