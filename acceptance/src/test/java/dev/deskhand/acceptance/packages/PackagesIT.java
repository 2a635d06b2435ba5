package dev.deskhand.acceptance.packages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

/** What {@code scripts/package} builds, used away from the checkout and with no other Java in reach. */
@Tag("heavy")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PackagesIT {
    private final ScratchUser scratch = new ScratchUser();
    private final Environment builder = new Environment(System.getenv());
    private final Environment stranger = scratch.environment().without("JAVA_HOME");
    private final Path built = scratch.root().resolve("packages");

    @BeforeAll
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void build() {
        scratch.run(builder, SourceTree.root() + "/scripts/package", "--out", built.toString());
    }

    @AfterAll
    void tidy() {
        scratch.close();
    }

    @Test
    void theArchiveRunsTheDemoAndServesMcpFromAPathWithASpace() {
        shell("mkdir 'my tools' && tar -C 'my tools' --strip-components 1 -xf \"$0\"/deskhand-*-linux-*.tar.gz");

        String launcher = scratch.workspace() + "/my tools/deskhand";
        scratch.run(stranger, launcher, "demo", "--out", "archive");

        assertThat(scratch.workspace().resolve("archive/demo.png")).isNotEmptyFile();
        try (var server = new McpProcess(scratch.start(stranger, launcher, "mcp", "--sandbox"))) {
            servesADesktop(server);
            server.ok("browse_open", "{}");
            assertThat(server.child().handle().info().command().orElseThrow()).endsWith("my tools/runtime/bin/java");
        }
        assertThat(scratch.workspace().resolve("my tools/THIRD-PARTY.txt"))
                .content()
                .contains("OpenJDK", "jackson-databind", "kubernetes-client")
                .doesNotContain("junit", "Unknown license");
    }

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void theDebianPackageBringsAllThatAMinimalSystemNeedsForTheDemoAndMcp() throws IOException {
        Path shared = Files.createDirectory(scratch.workspace().resolve("debian"));

        // With the builder's environment, since apt may need its proxy settings.
        try (var server = new McpProcess(scratch.start(
                builder,
                "bash",
                SourceTree.root() + "/acceptance/src/test/resources/packages/fresh-debian.bash",
                shell("ls \"$0\"/*.deb").strip(),
                shared.toString(),
                "sh",
                "-c",
                "! command -v java && deskhand demo --out . >&2 </dev/null && deskhand mcp --sandbox"))) {
            servesADesktop(server);
            assertThat(server.finish()).isZero();
        }
        assertThat(shared.resolve("demo.png")).isNotEmptyFile();
    }

    @Test
    void eachAdapterInstallsFromItsTarballAndLoads() {
        for (String host : List.of("opencode", "pi", "dsh")) {
            assertThat(shell("npm install --offline --prefix . \"$0\"/deskhand-" + host
                            + "-*.tgz >&2 && node --input-type=module -e 'console.log(Object.keys(await import(\"deskhand-"
                            + host + "\")))'"))
                    .contains(host.equals("dsh") ? "apply" : "adapter");
        }
    }

    @Test
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    void theExampleProjectCompilesAndRunsAgainstTheMavenRepository() {
        scratch.run(stranger, "cp", "-r", SourceTree.root() + "/examples/java", ".");
        shell("tar -C java -xf \"$0\"/deskhand-maven-*.tar.gz");
        assertThat(shell("ls java/deskhand-maven-*/dev/deskhand/deskhand-app/*").lines())
                .anyMatch(name -> name.endsWith("-sources.jar"))
                .anyMatch(name -> name.endsWith("-javadoc.jar"));
        scratch.run(
                builder.with("JAVA_HOME", System.getProperty("java.home"))
                        .with("DESKHAND_CONFIG_DIR", scratch.home().toString())
                        .with("DESKHAND_DATA_DIR", scratch.home().toString()),
                "mvn",
                "-B",
                "-q",
                "-f",
                "java/pom.xml",
                "-Dmaven.repo.local=" + scratch.root().resolve("m2"),
                "compile",
                "exec:exec");

        assertThat(scratch.workspace().resolve("java/screenshot.png")).isNotEmptyFile();
    }

    @Test
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void twoBuildsWithoutTheCachesAreTheSameBytes() {
        List<String> sums = Stream.of("first", "second")
                .map(name -> scratch.run(
                        builder,
                        SourceTree.root() + "/scripts/package",
                        "--no-aot",
                        "--out",
                        scratch.root().resolve(name).toString()))
                .toList();

        assertThat(sums.getFirst()).hasLineCount(6).isEqualTo(sums.getLast());
    }

    private static void servesADesktop(McpProcess server) {
        server.initialize();
        server.ok("computer_start", "{image: 'desktop', network: false}");
        assertThat(server.ok("computer_screenshot", "{}").picture().getWidth()).isEqualTo(1280);
    }

    private String shell(String script) {
        return scratch.run(stranger, "sh", "-c", script, built.toString());
    }
}
