package dev.deskhand.desktop.selector;

import dev.deskhand.desktop.selector.SelectorFilter.Attribute;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A parsed selector, such as {@code dialog > button[name='Save'], link[name*='save']}. */
public final class Selector {
    /**
     * One part of a clause.
     *
     * @param direct whether it looks only at the children of the previous step's matches
     * @param role null for any
     * @param nth which of its matches it keeps, from 1; 0 for all
     */
    record Step(boolean direct, @Nullable ElementRole role, List<Predicate<Element>> filters, int nth) {
        boolean accepts(Element element) {
            return (role == null || role == element.role())
                    && filters.stream().allMatch(filter -> filter.test(element));
        }

        /** The texts that it compares an attribute with. */
        Stream<String> textsFor(Attribute attribute) {
            return filters.stream()
                    .flatMap(filter -> filter instanceof SelectorFilter text && text.attribute() == attribute
                            ? Stream.of(text.wanted())
                            : Stream.empty());
        }
    }

    /** A matching element, and the elements around it from its parent outwards, without the root. */
    public record Match(Element element, List<Element> ancestors) {}

    private final List<List<Step>> clauses;

    private Selector(List<List<Step>> clauses) {
        this.clauses = clauses;
    }

    /** The selector, or an {@code invalid_selector} failure that points at the place. */
    public static Selector parse(String source) {
        return new Selector(new SelectorParser(source).clauses());
    }

    /** The matches in document order. The root itself never matches. */
    public List<Match> matches(Element root) {
        var index = new Index(root);
        var found = new BitSet();
        clauses.forEach(clause -> found.or(index.matches(clause)));
        return found.stream().mapToObj(index::match).toList();
    }

    /** The roles whose values it needs, to match or to print its matches. */
    public Set<ElementRole> valuedRoles() {
        var roles = EnumSet.noneOf(ElementRole.class);
        for (List<Step> clause : clauses) {
            for (Step step : clause) {
                if (step.equals(clause.getLast())
                        || step.textsFor(Attribute.VALUE).findAny().isPresent()) {
                    roles.addAll(step.role == null ? EnumSet.allOf(ElementRole.class) : Set.of(step.role));
                }
            }
        }
        return roles;
    }

    /** Whether it compares an element's value. */
    public boolean seeksValue() {
        return clauses.stream()
                .flatMap(List::stream)
                .anyMatch(step -> step.textsFor(Attribute.VALUE).findAny().isPresent());
    }

    /** Whether a match may depend on the far end of a long text. A paragraph's name is its text. */
    public boolean needsWholeTexts() {
        return seeksValue()
                || clauses.stream()
                        .flatMap(List::stream)
                        .flatMap(step -> step.filters.stream())
                        .anyMatch(filter -> filter instanceof SelectorFilter text
                                && text.attribute() == Attribute.NAME
                                && (text.operator() == SelectorFilter.Operator.CONTAINS
                                        || text.operator() == SelectorFilter.Operator.ENDS));
    }

    /** Whether it picks a match by its position among the others. */
    public boolean counts() {
        return clauses.stream().flatMap(List::stream).anyMatch(step -> step.nth() > 0);
    }

    /** The names that its clauses end in, for suggesting what was meant. */
    public List<String> soughtNames() {
        return clauses.stream()
                .flatMap(clause -> clause.getLast().textsFor(Attribute.NAME))
                .toList();
    }

    /** A tree in document order, so that each step is one pass however the steps nest. */
    private static final class Index {
        private final List<Element> elements = new ArrayList<>();
        private final List<Integer> parents = new ArrayList<>();

        Index(Element root) {
            add(root, -1);
        }

        private void add(Element element, int parent) {
            int own = elements.size();
            elements.add(element);
            parents.add(parent);
            element.children().forEach(child -> add(child, own));
        }

        BitSet matches(List<Step> clause) {
            var matched = new BitSet();
            matched.set(0);
            for (Step step : clause) {
                matched = next(matched, step);
            }
            return matched;
        }

        private BitSet next(BitSet previous, Step step) {
            var reached = new BitSet();
            var matched = new BitSet();
            int count = 0;
            for (int i = 1; i < elements.size(); i++) {
                int parent = parents.get(i);
                if (previous.get(parent) || (!step.direct && reached.get(parent))) {
                    reached.set(i);
                    if (step.accepts(elements.get(i)) && (step.nth == 0 || ++count == step.nth)) {
                        matched.set(i);
                    }
                }
            }
            return matched;
        }

        Match match(int position) {
            var ancestors = new ArrayList<Element>();
            for (int i = parents.get(position); i > 0; i = parents.get(i)) {
                ancestors.add(elements.get(i));
            }
            return new Match(elements.get(position), ancestors);
        }
    }
}
