package dev.deskhand.bench.tasks;

/**
 * What one run of a script took.
 *
 * @param characters those of the tools' names, their arguments and the replies' text
 */
record TaskCost(long calls, long characters, long pixels, double millis) {
    static final TaskCost NOTHING = new TaskCost(0, 0, 0, 0);

    TaskCost plus(TaskCost more) {
        return new TaskCost(
                calls + more.calls, characters + more.characters, pixels + more.pixels, millis + more.millis);
    }
}
