package dev.deskhand.lsp.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class PartialFormattingTest {
    @Test
    void onlyTheRangeChangesUnlessAStatementReachesOutOfIt() {
        String before = "a( 1 )\n\nb( 2,\n3 )\nc( 4 )\n";
        String after = "a(1);\nb(2, 3);\nc(4);\n";

        assertThat(PartialFormatting.within(before, after, 0, 0)).isEqualTo("a(1);\n\nb( 2,\n3 )\nc( 4 )\n");
        assertThat(PartialFormatting.within(before, after, 3, 3)).isEqualTo("a( 1 )\n\nb(2, 3);\nc( 4 )\n");
    }

    @Test
    void noCodeIsLostOrDoubledHoweverTheLinesAreBroken() {
        var random = new Random(5);
        List<String> pieces = List.of("a", "b", "+", ",", "(", ")", "{", "}", "[", "]");
        for (int round = 0; round < 5_000; round++) {
            List<String> code = random.ints(random.nextInt(20), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .toList();
            Supplier<String> laidOut = () -> code.stream()
                    .map(piece -> piece + List.of("", " ", "\n", "\n\n").get(random.nextInt(4)))
                    .collect(Collectors.joining());
            String before = laidOut.get();
            String after = laidOut.get();
            int first = random.nextInt(LineChanges.linesOf(before).size());

            assertThat(PartialFormatting.within(before, after, first, first + random.nextInt(3)))
                    .as("%s | %s | %d", before, after, first)
                    .isEqualToIgnoringWhitespace(before);
        }
    }
}
