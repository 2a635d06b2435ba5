package dev.deskhand.ui.outline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.text.Omission;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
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

    /** Each line is an id, a colon, and a text that is indented one space a level. */
    private static List<OutlineRow> outline(String... lines) {
        return Stream.of(lines)
                .map(line -> line.replace('\'', '"').split(":"))
                .map(parts -> row(parts[1].length() - parts[1].strip().length(), parts[0], parts[1].strip()))
                .toList();
    }

    private static List<String> diff(List<OutlineRow> earlier, List<OutlineRow> later) {
        return OutlineDiff.between(earlier, later).lines().stream()
                .map(line -> line.replace('"', '\''))
                .toList();
    }

    @Test
    void aSortGivesTheNewOrderAlsoWhenTheRowsWereBuiltAgain() {
        List<OutlineRow> earlier = outline("t:table", "a: row", "a1:  cell 'Pen'", "b: row", "b1:  cell 'Ink'");
        String order = "> new order in table: row ('Ink'), row ('Pen')";

        assertThat(diff(earlier, outline("t:table", "b: row", "b1:  cell 'Ink'", "a: row", "a1:  cell 'Pen'")))
                .containsExactly(order);
        assertThat(diff(earlier, outline("u:table", "c: row", "c1:  cell 'Ink'", "d: row", "d1:  cell 'Pen'")))
                .containsExactly(order);
    }

    @Test
    void aMoveNamesBothContainers() {
        List<OutlineRow> earlier = outline("t:list 'Todo'", "a: item 'Tea' e1", "d:list 'Done'", "z: item 'Jam'");

        assertThat(diff(earlier, outline("t:list 'Todo'", "d:list 'Done'", "z: item 'Jam'", "a: item 'Tea' e1")))
                .containsExactly("> item 'Tea' e1 moved from list 'Todo', now in list 'Done', after item 'Jam'");
        assertThat(diff(earlier, outline("t:list 'Todo'", "d:list 'Done'", "b: item 'Tea' e2", "z: item 'Jam'")))
                .containsExactly("+ item 'Tea' e2, now in list 'Done', before item 'Jam'", "- item 'Tea' e1");
    }

    @Test
    void oneMoveInALongListTakesOneShortLine() {
        List<OutlineRow> earlier = IntStream.range(0, 5000)
                .mapToObj(n -> row(0, "i" + n, "item " + n))
                .toList();
        var later = new ArrayList<>(earlier);
        later.add(4000, later.remove(7));

        assertThat(diff(earlier, later)).containsExactly("> item 7 moved, now in the top level, after item 4000");
        assertThat(diff(earlier, earlier.reversed()))
                .singleElement()
                .asString()
                .startsWith("> new order in the top level: item 4999, item 4998, ")
                .endsWith(" more");
    }

    @Property(seed = "17", tries = 1000)
    void thereIsALineWheneverOutlinesPrintDifferentlyAndNoneForTheSameRows(@ForAll long seed) {
        var random = new Random(seed);
        List<OutlineRow> earlier = randomOutline(random);
        List<OutlineRow> later = randomOutline(random);

        assertThat(diff(earlier, earlier)).isEmpty();
        if (!OutlineRow.print(earlier).equals(OutlineRow.print(later))) {
            assertThat(diff(earlier, later)).isNotEmpty();
        }
    }

    private static List<OutlineRow> randomOutline(Random random) {
        var ids = new ArrayList<>(List.of("a", "b", "c", "d", "e", "f"));
        Collections.shuffle(ids, random);
        var rows = new ArrayList<OutlineRow>();
        for (String id : ids.subList(0, random.nextInt(3, 6))) {
            int deepest = rows.isEmpty() ? 0 : rows.getLast().depth() + 1;
            rows.add(row(random.nextInt(deepest + 1), id, random.nextInt(4) == 0 ? "list" : "item \"x\""));
        }
        return rows;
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
