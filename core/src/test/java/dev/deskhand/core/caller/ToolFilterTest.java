package dev.deskhand.core.caller;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolFilterTest {
    private static final List<String> TOOLS = List.of("computer_click", "lsp_hover", "lsp_rename", "batch");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                    | computer_click lsp_hover lsp_rename batch
            ' , ! '               | computer_click lsp_hover lsp_rename batch
            lsp                   | lsp_hover lsp_rename
            ' lsp_hover , batch ' | lsp_hover batch
            *,!lsp                | computer_click batch
            !lsp                  | computer_click batch
            !lsp,lsp_hover        | ''
            lsp,!lsp_rename       | lsp_hover
            !*                    | computer_click lsp_hover lsp_rename batch
            lsp_*                 | ''
            LSP                   | ''
            """)
    void admitsWhatItsEntriesName(String list, String admitted) {
        assertThat(String.join(
                        " ",
                        TOOLS.stream().filter(ToolFilter.parse(list)::admits).toList()))
                .isEqualTo(admitted);
    }

    @Test
    void anEntryThatNamesNothingIsReported() {
        assertThat(ToolFilter.parse("*,lsp,!comptuer").unmatched(TOOLS)).containsExactly("comptuer");
    }

    @Property(seed = "1", tries = 300)
    void anExclusionWinsWhateverSurroundsIt(@ForAll String before, @ForAll String after) {
        assertThat(ToolFilter.parse(before + ",!lsp," + after + ",lsp_hover").admits("lsp_hover"))
                .isFalse();
    }
}
