package dev.deskhand.drivers.macos;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An element of the Accessibility API. Two are equal if they are the same element. Values are strings, doubles, booleans,
 * points, sizes, elements and lists of these. A program that does not answer a read is a failure.
 */
public interface AxElement {
    /** Those of the attributes that it has; none if it is gone. */
    Map<String, Object> attributes(List<String> names);

    List<AxElement> children(int from, int count);

    List<String> actions();

    boolean isSettable(String attribute);

    /** Returns the {@code AXError}, which is 0 for success. */
    int set(String attribute, Object value);

    /** Returns the {@code AXError}. */
    int perform(String action);

    /** The window server's number for it, or 0. */
    long windowId();

    default Optional<Object> attribute(String name) {
        return Optional.ofNullable(attributes(List.of(name)).get(name));
    }

    default boolean is(String attribute) {
        return attribute(attribute).equals(Optional.of(true));
    }

    /** The elements that an attribute holds, whether one or a list. */
    default List<AxElement> elements(String attribute) {
        return attribute(attribute).stream()
                .<Object>flatMap(value -> value instanceof List<?> list ? list.stream() : Stream.of(value))
                .filter(AxElement.class::isInstance)
                .map(AxElement.class::cast)
                .toList();
    }
}
