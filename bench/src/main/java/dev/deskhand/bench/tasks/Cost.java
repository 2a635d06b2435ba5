package dev.deskhand.bench.tasks;

/**
 * What one run of a script took.
 *
 * @param characters those of the tools' names, their arguments and the replies' text
 */
record Cost(long calls, long characters, long pixels, double millis) {
    static final Cost NOTHING = new Cost(0, 0, 0, 0);

    Cost plus(Cost more) {
        return new Cost(calls + more.calls, characters + more.characters, pixels + more.pixels, millis + more.millis);
    }
}
