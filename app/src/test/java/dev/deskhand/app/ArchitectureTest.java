package dev.deskhand.app;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.codeUnits;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.deskhand.testkit.Repository;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
            Map.entry("drivers", List.of("desktop")),
            Map.entry("browser", List.of("ui")),
            Map.entry("flows", List.of("core")),
            Map.entry("lsp", List.of("core")),
            Map.entry("agent", List.of("core")),
            Map.entry("codex", List.of("agent")),
            Map.entry("iii", List.of("drivers")),
            Map.entry("server", List.of("desktop", "agent")),
            Map.entry("app", List.of("drivers", "browser", "flows", "lsp", "codex", "iii", "server")));

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/")
                    && !location.contains("-tests.jar")
                    && !location.contains("/testkit/"))
            .importPackages("dev.deskhand");

    @Test
    void eachModuleUsesOnlyThoseBelowIt() {
        Set<String> present = PRODUCT.stream().map(ArchitectureTest::moduleOf).collect(Collectors.toSet());
        assertThat(present).contains("core", "app").isSubsetOf(MAY_USE.keySet());
        for (String module : present) {
            Set<String> allowed = reachedFrom(module).collect(Collectors.toSet());
            classes()
                    .that()
                    .resideInAPackage("dev.deskhand." + module + "..")
                    .should()
                    .onlyDependOnClassesThat(describe(
                            "belong to " + allowed + " or a library",
                            used -> !used.getPackageName().startsWith("dev.deskhand.")
                                    || allowed.contains(moduleOf(used))))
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
                .allSatisfy(name -> assertThat(Repository.root()
                                .resolve(name.split("\\.")[2] + "/src/main/java/" + name.replace('.', '/')
                                        + "/package-info.java"))
                        .content()
                        .contains("@NullMarked"));
    }

    private static String moduleOf(JavaClass type) {
        return type.getPackageName().split("\\.")[2];
    }

    private static Stream<String> reachedFrom(String module) {
        return Stream.concat(Stream.of(module), MAY_USE.get(module).stream().flatMap(ArchitectureTest::reachedFrom));
    }
}
