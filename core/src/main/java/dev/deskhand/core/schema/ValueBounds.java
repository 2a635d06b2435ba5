package dev.deskhand.core.schema;

import tools.jackson.databind.node.ObjectNode;

/** The inclusive range of a number or a length; either end may be {@link Arg#UNSET}. */
record ValueBounds(long min, long max) {
    static final ValueBounds NONE = new ValueBounds(Arg.UNSET, Arg.UNSET);

    boolean admits(double value) {
        return (min == Arg.UNSET || value >= min) && (max == Arg.UNSET || value <= max);
    }

    /** Throws unless a string or list may be this long. */
    void checkLength(int length, String unit) {
        if (!admits(length)) {
            throw new SchemaMismatch(
                    length == 0 ? "is empty" : "has " + length + " " + unit, "give " + this + " " + unit);
        }
    }

    ObjectNode addTo(ObjectNode schema) {
        if (min != Arg.UNSET) {
            schema.put("minimum", min);
        }
        return max == Arg.UNSET ? schema : schema.put("maximum", max);
    }

    @Override
    public String toString() {
        if (max == Arg.UNSET) {
            return min == Arg.UNSET ? "" : "at least " + min;
        }
        return min == Arg.UNSET ? "at most " + max : min + ".." + max;
    }
}
