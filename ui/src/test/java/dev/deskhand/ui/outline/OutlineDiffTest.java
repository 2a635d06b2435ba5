package dev.deskhand.ui.outline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class OutlineDiffTest {
    private static OutlineRow row(int depth, String id, String text) {
        return new OutlineRow(id, depth, text, text.startsWith("dialog"));
    }

    private final List<OutlineRow> before =
            List.of(row(0, "w", "window"), row(1, "c", "box"), row(1, "l", "list"), row(2, "i", "item"));

    @Test
    void aNewDialogComesFirstAndAPartThatIsGoneTakesOneLine() {
        List<OutlineRow> after = List.of(
                row(0, "w", "window"),
                row(1, "n", "note"),
                row(1, "c", "box (checked)"),
                row(0, "d", "dialog"),
                row(1, "b", "button"));
        assertThat(OutlineDiff.between(before, after).lines())
                .containsExactly("+ dialog", "+   button", "~ box (checked)", "+ note", "- list and 1 inside it");
    }

    @Test
    void whatDoesNotFitIsCounted() {
        assertThat(OutlineDiff.between(List.of(), before).text(20))
                .isEqualTo("+ window\n+   box\n[... 2 more changes]");
        assertThat(OutlineDiff.between(before, before).isEmpty()).isTrue();
    }
}
