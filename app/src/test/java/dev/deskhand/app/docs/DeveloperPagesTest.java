package dev.deskhand.app.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.SourceTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeveloperPagesTest {
    private static final Pattern CLASS_NAME = Pattern.compile("`((?:[A-Z][a-z0-9]+)+)[`.]");

    /** A JDK class, a nested class and a host's tool. */
    private static final List<String> NO_FILE_OF_OURS = List.of("MemorySegment", "Intent", "Bash");

    @ParameterizedTest
    @ValueSource(strings = {"docs/architecture.md", "CONTRIBUTING.md"})
    void everyClassThatThePageNamesExists(String page) throws IOException {
        Set<String> classes = new HashSet<>(NO_FILE_OF_OURS);
        try (Stream<Path> modules = Files.find(SourceTree.root(), 3, (path, _) -> path.endsWith("src"))) {
            for (Path sources : modules.toList()) {
                try (Stream<Path> files = Files.walk(sources)) {
                    files.forEach(
                            file -> classes.add(file.getFileName().toString().replace(".java", "")));
                }
            }
        }
        String text = Files.readString(SourceTree.root().resolve(page));
        assertThat(CLASS_NAME.matcher(text).results().map(name -> name.group(1)))
                .isNotEmpty()
                .filteredOn(name -> !classes.contains(name))
                .isEmpty();
    }
}
