package dev.deskhand.bench.measure;

import dev.deskhand.testkit.ScratchUser;
import java.util.Map;

/** The benchmarks of one area. */
public interface BenchmarkSuite {
    /** Some rows of the report, measured as a scratch user of their own. */
    interface Part {
        void measure(ScratchUser scratch, BenchmarkReport report);
    }

    /** The parts by name, in the order in which they run. */
    Map<String, Part> parts();
}
