package dev.deskhand.lsp.imports;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PythonDottedStringTest {
    @Test
    void anyPartLeadsToTheWholeNameUnlessTheStringHoldsMore() {
        var random = new Random(7);
        for (int round = 0; round < 200; round++) {
            List<String> parts = Stream.generate(() -> "é_" + random.nextInt(1000))
                    .limit(1 + random.nextInt(5))
                    .toList();
            int index = random.nextInt(parts.size());
            boolean patched = random.nextBoolean();
            String opening = patched ? "mock.patch(\n  '" : "print('";
            int offset = opening.length()
                    + String.join(".", parts.subList(0, index + 1)).length()
                    - parts.get(index).length();
            String text = opening + String.join(".", parts);

            assertThat(PythonDottedString.around(text + "')", offset))
                    .contains(new PythonDottedString(opening.length(), parts, index, patched));
            assertThat(PythonDottedString.around(text + " failed')", offset)).isEmpty();
            assertThat(PythonDottedString.around(text, offset)).isEmpty();
        }
    }
}
