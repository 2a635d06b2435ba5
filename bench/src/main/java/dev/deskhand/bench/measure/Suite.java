package dev.deskhand.bench.measure;

import dev.deskhand.testkit.Scratch;
import java.util.Map;

/** The benchmarks of one area. */
public interface Suite {
    /** Some rows of the report, measured as a scratch user of their own. */
    interface Part {
        void measure(Scratch scratch, Report report);
    }

    /** The parts by name, in the order in which they run. */
    Map<String, Part> parts();
}
