package dev.deskhand.bench.soak;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.testkit.ScratchUser;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Watches the output folder. It starts almost full of old captures, so that a short run passes the cap too. */
final class OutputQuotaCheck {
    private static final long MB = 1 << 20;
    private static final int OLD_CAPTURES = 220;

    private final Path out;
    private final AtomicLong written = new AtomicLong(OLD_CAPTURES * MB);
    private final AtomicLong most = new AtomicLong();

    OutputQuotaCheck(Path out) {
        this.out = out;
        for (int number = 0; number < OLD_CAPTURES; number++) {
            Path old = ScratchUser.write(out.resolve("browse/20200101T000000000Z-%03d.png".formatted(number)), "");
            try (var file = new RandomAccessFile(old.toFile(), "rw")) {
                file.setLength(MB);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    void saved(long bytes) {
        written.addAndGet(bytes);
        long held = Stream.of("browse", "computer")
                .map(area -> out.resolve(area).toFile().listFiles(File::isFile))
                .filter(Objects::nonNull)
                .flatMap(Stream::of)
                .mapToLong(File::length)
                .sum();
        most.accumulateAndGet(held, Math::max);
    }

    void report(BenchmarkReport report) {
        long cap = OutputFolders.DEFAULT_CAP_BYTES;
        report.row(
                "Most that the output folder's captures took",
                most.get() / MB + " MB",
                written.get() / MB + " MB were put there",
                "",
                "at most " + cap / MB + ", of more",
                most.get() <= cap && written.get() > cap);
    }
}
