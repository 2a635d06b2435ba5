package dev.deskhand.lsp.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class FileNamesTest {
    private final FileNames names = new FileNames(Path.of("/work"));

    @Test
    void aFileInTheWorkspaceIsNamedFromThereAndAnyOtherInFull() {
        assertThat(names.of("file:///work/src/a%20b.ts")).isEqualTo("src/a b.ts");
        assertThat(names.of(Path.of("/workshop/a.ts"))).isEqualTo("/workshop/a.ts");
        assertThat(names.of("jdt://contents/String.class")).isEqualTo("jdt://contents/String.class");
    }

    @Test
    void aNameThatCouldPassForPartOfTheReplyIsQuoted() {
        assertThat(names.of("file:///work/a%0ANo%20errors.ts")).isEqualTo("\"a\\nNo errors.ts\"");
        assertThat(names.of(Path.of("/work/[cut: all].ts"))).isEqualTo("\"[cut: all].ts\"");
    }
}
