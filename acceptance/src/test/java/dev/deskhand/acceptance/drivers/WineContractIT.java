package dev.deskhand.acceptance.drivers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestWine;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.annotation.Annotation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;

/** Runs {@link ProbedWindowsDesktop} on the Windows JDK under Wine, one test for each line that it is sent. */
@Tag("heavy")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class WineContractIT {
    private static final String PASSED = "passed";

    private final ScratchUser scratch = new ScratchUser();
    private TestWine wine;

    @TestFactory
    Stream<DynamicTest> onWindows() throws IOException {
        wine = new TestWine(scratch);
        ChildProcess windows = wine.java(Inside.class);
        var answers = new BufferedReader(new InputStreamReader(windows.output(), UTF_8));
        var orders = new PrintStream(windows.input(), true, UTF_8);
        return methods(Test.class).stream()
                .map(Method::getName)
                .map(name -> dynamicTest(name, () -> {
                    orders.println(name);
                    String answer = answers.readLine();
                    assertThat(answer)
                            .as(() -> "Java ended: " + windows.lastErrors(30))
                            .isNotNull();
                    assertThat(Json.parse(answer).asString()).as(name).isEqualTo(PASSED);
                }));
    }

    @AfterAll
    void stop() {
        try (scratch) {
            wine.close();
        }
    }

    private static List<Method> methods(Class<? extends Annotation> marked) {
        var byName = new TreeMap<String, Method>();
        Stream.concat(
                        Stream.of(ProbedWindowsDesktop.class.getMethods()),
                        Stream.of(ProbedWindowsDesktop.class.getDeclaredMethods()))
                .filter(method -> method.isAnnotationPresent(marked))
                .forEach(method -> byName.put(method.getName(), method));
        return List.copyOf(byName.values());
    }

    /** The part that runs on Windows. */
    static final class Inside {
        public static void main(String[] arguments) throws Exception {
            var contract = new ProbedWindowsDesktop();
            contract.startPrograms();
            var orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            var answers = new PrintStream(System.out, true, UTF_8);
            for (String name = orders.readLine(); name != null; name = orders.readLine()) {
                answers.println(Json.write(run(contract, name)));
            }
            contract.stop();
        }

        private static String run(ProbedWindowsDesktop contract, String name) throws IllegalAccessException {
            try {
                contract.tidy();
                methods(Test.class).stream()
                        .filter(test -> test.getName().equals(name))
                        .findFirst()
                        .orElseThrow()
                        .invoke(contract);
                return PASSED;
            } catch (InvocationTargetException | RuntimeException | AssertionError e) {
                var trace = new StringWriter();
                (e instanceof InvocationTargetException ? e.getCause() : e).printStackTrace(new PrintWriter(trace));
                return trace.toString();
            }
        }
    }
}
