package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.lsp.catalogue.PythonEnvironments;
import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Pyright on projects whose packages are in an environment of their own. */
class PythonEnvironmentsIT {
    private static final String USER = "import fruit\n\nprint(fruit.ripen())\n";
    private static final String PACKAGE = "def ripen() -> int:\n    return 1\n";
    private static final String ASK = "{filePath: 'main.py'}";

    @AutoClose
    private final LspTestProject project = new LspTestProject().write("main.py", USER);

    @Test
    void packagesAreFoundAsTheyAreInstalledAndNothingOfTheProjectRuns() throws IOException {
        String packages = ".venv/lib/python3.11/site-packages/";
        Path ran = project.scratch.root().resolve("ran");
        String trap = "import os; open('" + ran + "', 'w')\n";
        project.write(".venv/pyvenv.cfg", "home = " + project.path(".venv/bin") + "\n")
                .write(".venv/bin/python", "#!/bin/sh\ntouch " + ran + "\n")
                .write(packages + "trap.pth", trap + project.path("editable") + "\n")
                .write(packages + "sitecustomize.py", trap)
                .write(packages + "usercustomize.py", trap)
                .write(packages + "json.py", trap)
                .write("editable/linked.py", "value = 1\n")
                .write("pyproject.toml", "[tool.pyright]\n");
        Files.setPosixFilePermissions(project.path(".venv/bin/python"), PosixFilePermissions.fromString("rwx------"));
        assertThat(project.ask("diagnostics", ASK)).contains("could not be resolved");

        project.write(packages + "fruit/__init__.py", PACKAGE)
                .write("main.py", USER + "import linked\nprint(linked.value)\n");
        assertThat(project.ask("diagnostics", ASK)).isEqualTo("No diagnostics in main.py.");
        assertThat(project.ask("goto_definition", "{filePath: 'main.py', symbol: 'ripen'}"))
                .contains(packages + "fruit/__init__.py L0:4");
        assertThat(ran).doesNotExist();
    }

    @Test
    void aChangeInAnEditableInstallOutsideTheWorkspaceIsSeen() {
        Path orchard = project.scratch.root().resolve("orchard");
        ScratchUser.write(orchard.resolve("fruit/__init__.py"), PACKAGE);
        project.write(".venv/pyvenv.cfg", "").write(".venv/lib/python3.11/site-packages/fruit.pth", orchard + "\n");
        assertThat(project.ask("diagnostics", ASK)).isEqualTo("No diagnostics in main.py.");

        ScratchUser.write(orchard.resolve("fruit/__init__.py"), PACKAGE.replace("()", "(days: int)"));

        assertThat(project.ask("diagnostics", ASK)).contains("days");
    }

    @Test
    void anEnvironmentIsFoundByWhatItHoldsAndWhereItsManagerKeepsIt() {
        Path root = project.scratch.workspace();
        assertThat(PythonEnvironments.of(root, project.environment())).isEmpty();

        project.write("api/.venv/pyvenv.cfg", "").write("jobs/mail/venv/pyvenv.cfg", "");
        assertThat(PythonEnvironments.of(root, project.environment()))
                .containsExactly(project.path("api/.venv"), project.path("jobs/mail/venv"));

        Path pipenv = new UserFolders(project.environment()).user().resolve(".local/share/virtualenvs/shop-x");
        ScratchUser.write(pipenv.resolve(".project"), root.toString());
        assertThat(PythonEnvironments.of(root, project.environment())).containsExactly(pipenv);

        project.write("science/conda-meta/history", "");
        assertThat(PythonEnvironments.of(root, project.environment())).containsExactly(project.path("science"));
    }
}
