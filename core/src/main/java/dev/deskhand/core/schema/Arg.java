package dev.deskhand.core.schema;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Describes one record component. It is required unless it is {@code @Nullable} or has {@link #orElse}. Its type is a
 * string, number, boolean, enum (spelt in lower case, or as its own {@code toString}), list, map with string keys,
 * another such record, or an {@code ObjectNode} for any object.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Arg {
    /** Stands for a bound that was not set. */
    long UNSET = Long.MIN_VALUE;

    /** A few words with no full stop. Every model reads them on every turn, and bounds and default are appended. */
    String value() default "";

    /** The name in JSON, where it is not the component's in snake case. */
    String name() default "";

    /** The default, as a caller could write it in a string: {@code "15000"}, {@code "left"}, {@code "[]"}. */
    String orElse() default "";

    /** The least value of a number, or length of a string or list. With 0, a blank trimmed string counts as absent. */
    long min() default UNSET;

    /** The greatest value of a number, or length of a string or list. */
    long max() default UNSET;

    /** For text that is typed or stored: not trimmed, may be empty unless {@link #min} is set, and never echoed. */
    boolean verbatim() default false;
}
