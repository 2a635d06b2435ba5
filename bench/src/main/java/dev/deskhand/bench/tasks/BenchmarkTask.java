package dev.deskhand.bench.tasks;

import dev.deskhand.core.caller.Environment;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * One task, set up afresh for each run. All its scripts keep the same rules:
 *
 * <ul>
 *   <li>A script knows the task's words, the program's name or the site's address, and the usual shortcuts. It may
 *       search for those words.
 *   <li>It acts on a control only after a reply has shown that control, and uses no script to change a page.
 *   <li>It ends with a reply that shows the result.
 *   <li>Within those rules it takes the fewest calls, and then the fewest characters.
 * </ul>
 */
interface BenchmarkTask extends AutoCloseable {
    /** One way to do the task, with one product or with two together. */
    record Script(String name, List<TaskProduct> contenders, Consumer<TaskRun> steps) {
        Script(TaskProduct contender, Consumer<TaskRun> steps) {
            this(List.of(contender), steps);
        }

        Script(List<TaskProduct> contenders, Consumer<TaskRun> steps) {
            this(
                    contenders.stream().map(TaskProduct::toString).collect(Collectors.joining(" with ")),
                    contenders,
                    steps);
        }
    }

    Environment environment();

    /** Deskhand's first, then those of the peers that are able. */
    List<Script> scripts();

    /** Asserts the result, without any contender's help. */
    void check();

    @Override
    default void close() {}
}
