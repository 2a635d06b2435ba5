package dev.deskhand.app.packages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.Repository;
import dev.deskhand.testkit.Scratch;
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
    private final Scratch scratch = new Scratch();
    private final Environment builder = new Environment(System.getenv());
    private final Environment stranger = scratch.environment().without("JAVA_HOME");
    private final Path built = scratch.root().resolve("packages");

    @BeforeAll
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void build() {
        scratch.run(builder, Repository.root() + "/scripts/package", "--out", built.toString());
    }

    @AfterAll
    void tidy() {
        scratch.close();
    }

    @Test
    void theArchiveRunsTheDemoAndServesMcpFromAPathWithASpace() {
        shell("mkdir 'my tools' && tar -C 'my tools' --strip-components 1 -xf \"$0\"/deskhand-*-linux-*.tar.gz");

        works(scratch.workspace().resolve("my tools/deskhand"));
        assertThat(scratch.workspace().resolve("my tools/THIRD-PARTY.txt"))
                .content()
                .contains("OpenJDK", "jackson-databind", "kubernetes-client")
                .doesNotContain("junit", "Unknown license");
    }

    @Test
    void soDoesTheDebianPackageWhoseDependenciesResolve() {
        assertThat(shell("dpkg-deb --field \"$0\"/*.deb Depends")).contains("bubblewrap", "xvfb");
        assertThat(shell("apt-get install --simulate --no-install-recommends \"$0\"/*.deb"))
                .contains("Inst deskhand");
        shell("dpkg-deb --extract \"$0\"/*.deb system");

        works(scratch.workspace().resolve("system/usr/bin/deskhand"));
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
    void aSeparateMavenProjectCompilesAndRunsTheExample() throws IOException {
        shell("mkdir repository && tar -C repository --strip-components 1 -xf \"$0\"/deskhand-maven-*.tar.gz");
        Path repository = scratch.workspace().resolve("repository");
        String version = shell("ls repository/dev/deskhand/deskhand-app").strip();
        assertThat(repository
                        .resolve("dev/deskhand/deskhand-app/" + version)
                        .toFile()
                        .list())
                .anyMatch(name -> name.endsWith("-sources.jar"))
                .anyMatch(name -> name.endsWith("-javadoc.jar"));
        Scratch.write(
                scratch.workspace().resolve("user/src/main/java/Screenshot.java"),
                Files.readString(Repository.root().resolve("examples/Screenshot.java")));
        Scratch.write(scratch.workspace().resolve("user/pom.xml"), """
                <project><modelVersion>4.0.0</modelVersion><groupId>example</groupId><artifactId>user</artifactId><version>1</version>
                <properties><maven.compiler.release>25</maven.compiler.release></properties>
                <repositories><repository><id>deskhand</id><url>%s</url></repository></repositories>
                <dependencies><dependency><groupId>dev.deskhand</groupId><artifactId>deskhand-app</artifactId><version>%s</version></dependency></dependencies>
                </project>
                """.formatted(repository.toUri(), version));

        scratch.run(
                builder.with("JAVA_HOME", System.getProperty("java.home")),
                "mvn",
                "-B",
                "-q",
                "-f",
                "user/pom.xml",
                "-Dmaven.repo.local=" + scratch.root().resolve("m2"),
                "-Dmdep.outputFile=libraries",
                "org.apache.maven.plugins:maven-compiler-plugin:3.16.0:compile",
                "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath");
        shell(
                System.getProperty("java.home")
                        + "/bin/java --enable-native-access=ALL-UNNAMED -cp \"user/target/classes:$(cat user/libraries)\" Screenshot");

        assertThat(scratch.workspace().resolve("screenshot.png")).isNotEmptyFile();
    }

    @Test
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void twoBuildsWithoutTheCachesAreTheSameBytes() {
        List<String> sums = Stream.of("first", "second")
                .map(name -> scratch.run(
                        builder,
                        Repository.root() + "/scripts/package",
                        "--no-aot",
                        "--out",
                        scratch.root().resolve(name).toString()))
                .toList();

        assertThat(sums.getFirst()).hasLineCount(6).isEqualTo(sums.getLast());
    }

    private void works(Path launcher) {
        Path out = scratch.root().resolve("demo" + System.nanoTime());
        scratch.run(stranger, launcher.toString(), "demo", "--out", out.toString());
        assertThat(out.resolve("demo.png")).isNotEmptyFile();
        try (var server = new McpProcess(scratch.start(stranger, launcher.toString(), "mcp", "--sandbox"))) {
            server.initialize();
            assertThat(server.ok("computer_screenshot", "{}").picture().getWidth())
                    .isEqualTo(1280);
            server.ok("browse_open", "{}");
            assertThat(server.child().handle().info().command().orElseThrow())
                    .startsWith(scratch.workspace().toString());
        }
    }

    private String shell(String script) {
        return scratch.run(stranger, "sh", "-c", script, built.toString());
    }
}
