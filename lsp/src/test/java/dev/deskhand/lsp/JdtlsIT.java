package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.testkit.ToolClient;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("heavy")
class JdtlsIT extends LanguageServerContract {
    @Override
    Sample create() {
        project.write("src/Lib.java", "class Lib {\n  static String greet() { return \"hi\"; }\n}\n")
                .write("src/User.java", "class User {\n  String text = \"é😀\" + Lib.greet();\n}\n")
                .write("src/Animal.java", "interface Animal {}\n")
                .write("src/Cat.java", "public class Cat implements Animal {}\n")
                .write("src/Old.java", "public class Old {}\n");
        return new Sample(
                "src/Lib.java",
                "src/User.java",
                "src/Extra.java",
                "class Extra { String more = Lib.greet(); }\n",
                true);
    }

    @Test
    void theTypeHierarchyGoesBothWays() {
        assertThat(project.ask("type_hierarchy_subtypes", "{filePath: 'src/Animal.java', symbol: 'Animal'}"))
                .contains("Class Cat", "src/Cat.java L0:13-L0:16");
        assertThat(project.ask("type_hierarchy_supertypes", "{filePath: 'src/Cat.java', symbol: 'Cat'}"))
                .contains("Interface Animal", "src/Animal.java L0:10-L0:16");
    }

    @Test
    void renamingAClassRenamesItsFile() {
        project.ask("rename", "{filePath: 'src/Old.java', symbol: 'Old', newName: 'Young', apply: true}");

        assertThat(project.read("src/Young.java")).isEqualTo("public class Young {}\n");
        assertThat(project.path("src/Old.java")).doesNotExist();
    }

    @Test
    void aSecondRuntimeOnTheProjectGetsADataFolderOfItsOwn() {
        try (var other =
                new Toolbox(List.of(new LspFamily(project.scratch.children(), LspTestProject.GENEROUS)), List.of())) {
            ToolClient second =
                    ToolClient.of(other.connect(Caller.of("second", project.path(""), project.environment())));

            assertThat(second.ok("lsp_hover", "{filePath: 'src/Lib.java', symbol: 'greet'}")
                            .text())
                    .contains("greet");
            assertThat(dataFolder(second)).isDirectory().isNotEqualTo(dataFolder(project));
        }
    }

    @Test
    void aClassMovesToAnotherPackageAndOverridesAreRenamed() {
        project.write("src/one/Base.java", "package one;\npublic class Base { public void act() {} }\n")
                .write(
                        "src/two/Sub.java",
                        "package two;\nimport one.Base;\npublic class Sub extends Base { @Override public void act() {} }\n")
                .write("src/three/Other.java", "package three;\nclass Other {}\n");

        project.ask("rename", "{filePath: 'src/one/Base.java', symbol: 'act', newName: 'perform', apply: true}");
        project.ask("move_file", "{filePath: 'src/one/Base.java', newPath: 'src/three/Base.java'}");

        project.scratch.run(
                project.environment(),
                "javac",
                "-d",
                project.scratch.home().toString(),
                "src/three/Base.java",
                "src/two/Sub.java");
    }

    private static Path dataFolder(ToolClient client) {
        long pid =
                client.ok("lsp_servers", "{}").metadata().at("/servers/0/pid").asLong();
        List<String> arguments =
                List.of(ProcessHandle.of(pid).orElseThrow().info().arguments().orElseThrow());
        return Path.of(arguments.get(arguments.indexOf("-data") + 1));
    }
}
