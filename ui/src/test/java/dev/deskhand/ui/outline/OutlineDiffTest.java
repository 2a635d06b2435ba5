package dev.deskhand.ui.outline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.text.Omission;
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
        assertThat(OutlineDiff.between(List.of(), before)
                        .report("Same.", List.of(), 20)
                        .text())
                .endsWith("\n+ window\n+   box\n[... truncated: 2 more changes]");
    }

    @Test
    void noChangeIsClaimedOnlyIfEverythingWasCompared() {
        OutlineDiff none = OutlineDiff.between(before, before);
        var frame = Omission.unread("1 frame could not be read", "");

        assertThat(none.report("Same.", List.of(), 100).text()).isEqualTo("Same.");
        assertThat(none.report("Same.", List.of(frame), 100).text())
                .isEqualTo("Nothing changed in the part that could be read.\n[cut: 1 frame could not be read]");
        assertThat(none.report("Same.", List.of(new Omission(Omission.Kind.UNOBSERVED, "it hangs", "")), 100)
                        .text())
                .isEqualTo("[not observed: it hangs]");
        assertThat(none.report("Same.", List.of(frame), 100).omissions()).containsExactly(frame);
    }
}
