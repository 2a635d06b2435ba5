package dev.deskhand.lsp.imports;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PythonImportTest {
    private static final List<String> NOISE =
            List.of("x = 1", "# import no", "s = '''\nimport no\n'''", "important = 2", "t = 'a; import no'");

    @Test
    void everyImportIsFoundWithItsNamesHoweverItIsLaidOut() {
        var random = new Random(3);
        for (int round = 0; round < 300; round++) {
            var text = new StringBuilder();
            var expected = new ArrayList<String>();
            for (int statement = 0; statement < 4; statement++) {
                String from = pick(random, List.of("", ".", "..a", "a.b"));
                List<String> names = Stream.generate(() -> pick(random, List.of("c", "dé", "e as f")))
                        .limit(1 + random.nextInt(3))
                        .toList();
                String list = !from.isEmpty() && random.nextBoolean()
                        ? "(\n  " + String.join(",  # no; no\n  ", names) + ",\n)"
                        : String.join(pick(random, List.of(",", ", \\\n  ")), names);
                text.append(pick(random, NOISE))
                        .append(pick(random, List.of("\n", "\r\n    ", "\nif x: ", "\nx = 2; ")))
                        .append(from.isEmpty() ? "" : "from " + from + " ")
                        .append("import ")
                        .append(list)
                        .append(pick(random, List.of("\n", "  # no\n", "; no()\n")));
                expected.add(from + names);
            }

            assertThat(PythonImport.allIn(text.toString()).stream()
                            .map(found -> found.module()
                                            .map(PythonImport.Name::dotted)
                                            .orElse("")
                                    + found.names().stream()
                                            .map(name -> text.substring(name.start(), name.end()))
                                            .toList()))
                    .as(text.toString())
                    .containsExactlyElementsOf(expected);
        }
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
