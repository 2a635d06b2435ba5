package dev.deskhand.app;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.codeUnits;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.deskhand.testkit.SourceTree;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of docs/architecture.md that a program can check. */
class ArchitectureTest {
    /** What each module may use directly; whatever those may use is allowed too. */
    private static final Map<String, List<String>> MAY_USE = Map.ofEntries(
            Map.entry("core", List.of()),
            Map.entry("ui", List.of("core")),
            Map.entry("desktop", List.of("ui")),
            Map.entry("drivers/common", List.of("desktop")),
            Map.entry("drivers/linux", List.of("drivers/common")),
            Map.entry("drivers/windows", List.of("drivers/common")),
            Map.entry("drivers/macos", List.of("drivers/common")),
            Map.entry("drivers/remote", List.of("drivers/common")),
            Map.entry("drivers/kubernetes", List.of("drivers/remote")),
            Map.entry("engines", List.of("ui")),
            Map.entry("browser", List.of("engines")),
            Map.entry("flows", List.of("core")),
            Map.entry("lsp", List.of("core")),
            Map.entry("agent", List.of("core")),
            Map.entry("codex", List.of("agent")),
            Map.entry("iii", List.of("drivers/common")),
            Map.entry("server", List.of("desktop", "agent")),
            Map.entry(
                    "app",
                    List.of(
                            "drivers/linux",
                            "drivers/windows",
                            "drivers/macos",
                            "drivers/kubernetes",
                            "browser",
                            "flows",
                            "lsp",
                            "codex",
                            "iii",
                            "server")));

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/")
                    && !location.contains("-tests.jar")
                    && !location.contains("/testkit/"))
            .importPackages("dev.deskhand");

    @Test
    void eachModuleUsesOnlyThoseBelowIt() {
        Set<String> present =
                PRODUCT.stream().map(type -> moduleOf(type.getPackageName())).collect(Collectors.toSet());
        assertThat(present).isEqualTo(MAY_USE.keySet());
        for (String module : present) {
            Set<String> allowed = reachedFrom(module).collect(Collectors.toSet());
            classes()
                    .that(describe(
                            "belong to " + module,
                            (JavaClass type) -> moduleOf(type.getPackageName()).equals(module)))
                    .should()
                    .onlyDependOnClassesThat(describe(
                            "belong to " + allowed + " or a library",
                            used -> !used.getPackageName().startsWith("dev.deskhand.")
                                    || allowed.contains(moduleOf(used.getPackageName()))))
                    .check(PRODUCT);
        }
    }

    @Test
    void noPackagesDependOnEachOther() {
        slices().matching("dev.deskhand.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void onlyTheAppReadsTheProcessEnvironment() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.deskhand.app..")
                .should()
                .callMethod(System.class, "getenv")
                .orShould()
                .callMethod(System.class, "getenv", String.class)
                .orShould()
                .accessField(System.class, "out")
                .check(PRODUCT);
    }

    @Test
    void noStaticFieldCanBeReassigned() {
        fields().that()
                .areStatic()
                .and()
                .doNotHaveModifier(JavaModifier.SYNTHETIC)
                .should()
                .beFinal()
                .check(PRODUCT);
    }

    @Test
    void nativeMemoryStaysInsideItsPackage() {
        codeUnits()
                .that()
                .arePublic()
                .and()
                .areDeclaredInClassesThat()
                .arePublic()
                .should()
                .notHaveRawReturnType(MemorySegment.class)
                .andShould()
                .notHaveRawParameterTypes(describe(
                        "with a MemorySegment",
                        types -> types.stream().anyMatch(type -> type.isEquivalentTo(MemorySegment.class))))
                .check(PRODUCT);
    }

    @Test
    void everyPackageSaysItsJobAndIsNamedForItsSubject() {
        Set<String> packages = PRODUCT.stream().map(JavaClass::getPackageName).collect(Collectors.toSet());
        assertThat(packages).noneMatch(name -> name.matches(".*\\.(utils?|impl|manager|helpers?)(\\..*)?"));
        assertThat(packages)
                .allSatisfy(name -> assertThat(SourceTree.root()
                                .resolve(moduleOf(name) + "/src/main/java/" + name.replace('.', '/')
                                        + "/package-info.java"))
                        .content()
                        .contains("@NullMarked"));
    }

    @Test
    void aDriverThatForgetsAMethodCannotInheritOne() {
        methods()
                .that()
                .areDeclaredInClassesThat(describe(
                        "a driver implements",
                        type -> type.isInterface()
                                && !type.reflect().isSealed()
                                && (type.getPackageName().equals("dev.deskhand.desktop.driver")
                                        || type.getSimpleName().equals("InputDevices"))))
                .and()
                .areNotStatic()
                .should()
                .haveModifier(JavaModifier.ABSTRACT)
                .check(PRODUCT);
    }

    @Test
    void yamlIsParsedInOnePackage() {
        assertThat(packagesThatUse("org\\.(yaml\\.)?snakeyaml\\..*|.*jackson\\.dataformat\\.yaml\\..*"))
                .containsExactly("dev.deskhand.core.document");
    }

    @Test
    void thereIsOneWebSocketClient() throws IOException {
        assertThat(packagesThatUse("java\\.net\\.http\\.WebSocket.*|.*\\.websocket\\.(core\\.)?client\\..*"))
                .isEmpty();
        assertThat(sourcesThatMatch("(?i)Sec-WebSocket-Key")).containsExactly("WebSocketHandshake.java");
    }

    @Test
    void noJavaNameIsWrittenAsAFormat() throws IOException {
        assertThat(sourcesThatMatch("Id\\.(SIMPLE_NAME|CLASS|MINIMAL_CLASS)\\b"))
                .isEmpty();
    }

    @Test
    void noTwoClassesShareAName() throws IOException {
        var files = new ArrayList<Path>();
        for (String module : Stream.concat(MAY_USE.keySet().stream(), Stream.of("testkit", "acceptance", "bench"))
                .toList()) {
            files.addAll(javaFiles(module + "/src"));
        }
        assertThat(files)
                .extracting(file -> file.getFileName().toString())
                .filteredOn(name -> !name.equals("package-info.java"))
                .contains("Main.java", "ArchitectureTest.java")
                .doesNotHaveDuplicates();
    }

    @Test
    void noModuleHasOver17000Lines() throws IOException {
        for (String module : MAY_USE.keySet()) {
            long lines = 0;
            for (Path file : javaFiles(module + "/src/main")) {
                lines += Files.readAllLines(file).size();
            }
            assertThat(lines).as(module).isBetween(1L, 17_000L);
        }
    }

    private static Set<String> packagesThatUse(String classNames) {
        return PRODUCT.stream()
                .filter(type -> type.getDirectDependenciesFromSelf().stream()
                        .anyMatch(use -> use.getTargetClass().getName().matches(classNames)))
                .map(JavaClass::getPackageName)
                .collect(Collectors.toSet());
    }

    private static List<String> sourcesThatMatch(String regex) throws IOException {
        Pattern pattern = Pattern.compile(regex);
        var found = new ArrayList<String>();
        for (String module : MAY_USE.keySet()) {
            for (Path file : javaFiles(module + "/src/main")) {
                if (pattern.matcher(Files.readString(file)).find()) {
                    found.add(file.getFileName().toString());
                }
            }
        }
        return found;
    }

    private static List<Path> javaFiles(String folder) throws IOException {
        try (Stream<Path> files = Files.walk(SourceTree.root().resolve(folder))) {
            return files.filter(file -> file.toString().endsWith(".java")).toList();
        }
    }

    private static String moduleOf(String packageName) {
        if (packageName.matches("dev\\.deskhand\\.browser\\.(engine|policy|cdp|bidi|playwright)")) {
            return "engines";
        }
        String[] parts = packageName.split("\\.");
        return parts[2].equals("drivers") ? "drivers/" + parts[3] : parts[2];
    }

    private static Stream<String> reachedFrom(String module) {
        return Stream.concat(Stream.of(module), MAY_USE.get(module).stream().flatMap(ArchitectureTest::reachedFrom));
    }
}
