package dev.deskhand.ui.tree;

import dev.deskhand.ui.geometry.Rect;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;

/** Reads a form as a person does: a control that its program left nameless takes the text on it or beside it. */
public final class LabelInference {
    /** Besides text inputs. */
    private static final Set<ElementRole> NAMED_BY_NEIGHBOUR =
            EnumSet.of(ElementRole.COMBO_BOX, ElementRole.SLIDER, ElementRole.SWITCH);

    private static final int MOST_SIBLINGS = 300;

    private LabelInference() {}

    public static Element inferredIn(Element element) {
        if (element.children().isEmpty()) {
            return element;
        }
        List<Element> children =
                element.children().stream().map(LabelInference::inferredIn).toList();
        Element done = element.withChildren(
                children.size() > MOST_SIBLINGS
                        ? children
                        : children.stream()
                                .map(child -> byNeighbour(child, children))
                                .toList());
        return done.name().isEmpty() && done.role().isPressed() ? byContent(done) : done;
    }

    private static Element byContent(Element control) {
        return control.stream()
                .filter(LabelInference::isLabel)
                .findFirst()
                .map(label -> control.withName(label.name()))
                .orElse(control);
    }

    /** The nearest thing on the control's left, else the thing right above it, names it if that is a label. */
    private static Element byNeighbour(Element control, List<Element> siblings) {
        Rect place = control.bounds();
        boolean takesLabel = control.role().isTextInput() || NAMED_BY_NEIGHBOUR.contains(control.role());
        if (place == null || !control.name().isEmpty() || !takesLabel) {
            return control;
        }
        return nearest(siblings, other -> gapOnLeft(other, place))
                .or(() -> nearest(siblings, other -> gapAbove(other, place)))
                .filter(LabelInference::isLabel)
                .map(label -> control.withName(label.name()))
                .orElse(control);
    }

    private static Optional<Element> nearest(List<Element> siblings, ToIntFunction<Rect> gap) {
        ToIntFunction<Element> distance = other -> other.bounds() == null ? -1 : gap.applyAsInt(other.bounds());
        return siblings.stream()
                .filter(other -> distance.applyAsInt(other) >= 0)
                .min(Comparator.comparingInt(distance));
    }

    /** Negative if the other is not there. */
    private static int gapOnLeft(Rect other, Rect place) {
        int middle = other.center().y();
        return middle >= place.y() && middle < place.y() + place.h() ? place.x() + 2 - (other.x() + other.w()) : -1;
    }

    private static int gapAbove(Rect other, Rect place) {
        int gap = place.y() + 2 - (other.y() + other.h());
        boolean sameColumn = other.x() < place.x() + place.w() && place.x() < other.x() + other.w();
        return sameColumn && gap <= other.h() ? gap : -1;
    }

    private static boolean isLabel(Element element) {
        return element.role() == ElementRole.STATIC_TEXT && !element.name().isEmpty();
    }
}
