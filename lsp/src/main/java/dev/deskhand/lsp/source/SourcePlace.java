package dev.deskhand.lsp.source;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** A position in a file. */
public record SourcePlace(Path file, Position position) implements Comparable<SourcePlace> {
    private static final Comparator<SourcePlace> ORDER =
            Comparator.comparing(SourcePlace::file).thenComparing(SourcePlace::position, LspRanges.ORDER);

    /** Where the location starts, if it is in a file. */
    public static Optional<SourcePlace> of(Location location) {
        return FileUri.toPath(location.getUri())
                .map(file -> new SourcePlace(file, location.getRange().getStart()));
    }

    /** The range of a name that starts here. */
    public Range spanning(String name) {
        return new Range(position, new Position(position.getLine(), position.getCharacter() + name.length()));
    }

    @Override
    public int compareTo(SourcePlace other) {
        return ORDER.compare(this, other);
    }
}
