package dev.deskhand.lsp.disk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.testkit.ScratchUser;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TextSearchTest {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    @Test
    void theFilterNeverDeniesAWordThatItsTextHolds() {
        var random = new Random(7);
        for (int round = 0; round < 300; round++) {
            var text = new SourceText(pick(random, 60, "a", "b", "_", "9", "é", "$", "-", " ", "\n"));
            WordFilter filter = WordFilter.of(text.content());
            String word =
                    text.wordAt(text.position(random.nextInt(text.content().length())));
            assertThat(filter.mayHold(WordFilter.hashes(word)))
                    .as("%s in %s", word, text.content())
                    .isTrue();
        }
        assertThat(WordFilter.of("one two").mayHold(WordFilter.hashes("three"))).isFalse();
    }

    @Test
    void theFilesThatCountAsIgnoredAreThoseThatGitIgnores() {
        var random = new Random(11);
        Path root = scratch.workspace();
        scratch.run(scratch.environment(), "git", "init", "-q");
        var files = new ArrayList<String>();
        for (int round = 0; round < 60; round++) {
            for (String folder : List.of("", "a/")) {
                String rules = Stream.generate(() -> pick(random, 1, "", "", "!", "/", "**/")
                                + pick(
                                        random,
                                        1,
                                        "a",
                                        "b",
                                        "*",
                                        "?",
                                        "[ab]",
                                        "*.c",
                                        "a/b",
                                        "a/*",
                                        "a/**",
                                        "*/x.c",
                                        "a/**/x.c")
                                + pick(random, 1, "", "", "/", " "))
                        .limit(2)
                        .collect(Collectors.joining("\n"));
                ScratchUser.write(root.resolve(round + "/" + folder + ".gitignore"), rules);
            }
            for (String name : List.of("x.c", "a/x.c", "a/b/x.c", "a/a/b", "b/a", "b/x.c")) {
                files.add(round + "/" + name);
                ScratchUser.write(root.resolve(files.getLast()), "");
            }
        }

        List<String> kept = scratch.run(scratch.environment(), "git", "ls-files", "-o", "--exclude-standard")
                .lines()
                .filter(files::contains)
                .toList();

        var authored = new AuthoredFiles(root);
        assertThat(files.stream().filter(name -> authored.contains(root.resolve(name))))
                .containsExactlyInAnyOrderElementsOf(kept)
                .hasSizeBetween(50, 300);
    }

    private static String pick(Random random, int count, String... parts) {
        return random.ints(count, 0, parts.length).mapToObj(n -> parts[n]).collect(Collectors.joining());
    }
}
