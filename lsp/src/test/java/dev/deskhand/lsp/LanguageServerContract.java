package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What must hold of every real server: the first answer after a change on disk already reflects it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class LanguageServerContract {
    /**
     * A library that declares {@code greet}, and a file that calls it.
     *
     * @param caller the text of one more file that calls it
     * @param userIsChecked whether the server notices in the user that the library lost the function
     */
    record Sample(String library, String user, String extra, String caller, boolean userIsChecked) {}

    @AutoClose
    final LspTestProject project = new LspTestProject();

    private Sample sample;
    private String library;
    private String user;

    /** Writes the files. In the user, {@code greet} follows {@code "é😀"} on its line. */
    abstract Sample create();

    /** The user's text with an error that names {@code missing}. */
    String broken(String text) {
        return text.replace("greet(", "missing(");
    }

    /** What else must change for a new file to be part of the project. */
    void enrol(boolean present) {}

    @BeforeAll
    void referencesAreWholeAsTheFirstRequest() {
        sample = create();
        library = project.read(sample.library());
        user = project.read(sample.user());

        assertThat(references()).contains(sample.user());
    }

    @AfterEach
    void restore() {
        project.write(sample.library(), library).write(sample.user(), user);
    }

    @Test
    void anErrorShowsInTheFirstAnswerAfterItIsMadeAndNotInTheFirstAfterItIsFixed() {
        for (int round = 0; round < 2; round++) {
            assertThat(problems()).startsWith("No diagnostics");
            project.write(sample.user(), broken(user));
            assertThat(problems()).doesNotStartWith("No diagnostics").contains("missing");
            project.write(sample.user(), user);
        }
        assertThat(problems()).startsWith("No diagnostics");
    }

    @Test
    void aChangeToAnotherFileShowsInTheFirstAnswer() {
        assertThat(problems()).startsWith("No diagnostics");

        project.write(sample.library(), "\n\n" + library);
        int line = ("\n\n" + library.substring(0, library.indexOf("greet"))).split("\n", -1).length - 1;
        assertThat(project.ask(
                        "goto_definition", "{filePath: %s, symbol: 'greet', line: %s}", sample.user(), callLine()))
                .contains(sample.library() + " L" + line + ":");

        if (sample.userIsChecked()) {
            project.write(sample.library(), library.replace("greet", "other"));
            assertThat(problems()).doesNotStartWith("No diagnostics").contains("greet");
            project.write(sample.library(), library);
            assertThat(problems()).startsWith("No diagnostics");
        }
    }

    @Test
    void aNewFileIsInTheFirstReferencesAndADeletedOneIsNot() throws IOException {
        project.write(sample.extra(), sample.caller());
        enrol(true);
        assertThat(references()).contains(sample.extra());

        Files.delete(project.path(sample.extra()));
        enrol(false);
        assertThat(references()).contains(sample.user()).doesNotContain(sample.extra());
    }

    @Test
    void aNameAfterWideCharactersIsHoveredAndRenamedAtTheRightSpan() {
        int character = user.lines().toList().get(callLine()).lastIndexOf("greet");
        String at = "filePath: %s, line: " + callLine() + ", character: " + character;

        assertThat(project.ask("hover", "{" + at + "}", sample.user()))
                .contains("greet")
                .doesNotStartWith("No hover");
        project.ask("rename", "{filePath: %s, symbol: 'greet', newName: 'welcome', apply: true}", sample.library());

        assertThat(project.read(sample.user())).isEqualTo(user.replace("greet", "welcome"));
        assertThat(project.read(sample.library())).isEqualTo(library.replace("greet", "welcome"));
        assertThat(problems()).startsWith("No diagnostics");
    }

    private int callLine() {
        return user.substring(0, user.indexOf("é😀")).split("\n", -1).length - 1;
    }

    private String problems() {
        return project.ask("diagnostics", "{filePath: %s, severity: 'warning'}", sample.user());
    }

    private String references() {
        return project.ask("find_references", "{filePath: %s, symbol: 'greet'}", sample.library());
    }
}
