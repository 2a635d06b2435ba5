package dev.deskhand.acceptance.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** LibreOffice misreports its controls' places, parents and roles. Each is worked, and the saved document shows it. */
class WriterControlsIT {
    private static final String LETTER = """
            <office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
              xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
              office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
              <office:body><office:text><text:p>One brave word</text:p></office:text></office:body>
            </office:document>""";

    @Test
    void toolbarSwitchesComboBoxesAndSpinFieldsChangeTheDocument() {
        try (var sandbox = new TaskSandbox()) {
            sandbox.launch("lowriter", sandbox.put("letter.fodt", "<?xml version=\"1.0\"?>\n" + LETTER));
            sandbox.ok("computer_wait", "{selector: %s}", "text_area[value*='brave']");
            act(sandbox, "action: 'select_text', text: 'brave'");
            act(sandbox, "action: 'click', selector: %s", "switch[name='Italic']");
            assertThat(act(sandbox, "action: 'toggle', selector: %s", "switch[name='Bold']"))
                    .contains("now checked");
            assertThat(set(sandbox, "combo_box[name='Font Size']", "17")).contains("; verified");
            assertThat(act(sandbox, "action: 'menu', path: ['Format', 'Paragraph']"))
                    .contains("combo_box");
            assertThat(set(sandbox, "[name='Before text:']", "1.25")).contains("; verified");
            assertThat(set(sandbox, "dialog combo_box", "Double")).contains("; verified");
            act(sandbox, "action: 'invoke', selector: %s", "button[name='OK']");
            act(sandbox, "action: 'invoke', selector: %s", "menu_item[name='Save']");
            sandbox.awaitSaved(
                    "letter.fodt",
                    file -> assertThat(file)
                            .content()
                            .containsPattern(
                                    "(?s)\"(T\\d)\" style:family=\"text\">\\s*<[^>]*font-size=\"17pt\"[^>]*font-style=\"italic\""
                                            + "[^>]*font-weight=\"bold\".*One <text:span text:style-name=\"\\1\">brave</text:span> word")
                            .containsPattern("margin-left=\"1\\.25\\d*(in|cm)\"[^>]*line-height=\"200%\""));
        }
    }

    @Test
    @Tag("heavy")
    void theProgramSurvivesBeingReadAfterManyDialogs() {
        try (var sandbox = new TaskSandbox()) {
            sandbox.launch("lowriter");
            for (String dialog :
                    List.of("Paragraph", "Paragraph", "Paragraph", "Page Style", "Character", "Page Style")) {
                assertThat(act(sandbox, "action: 'menu', path: ['Format', %s]", dialog))
                        .contains("dialog \"" + dialog);
                act(sandbox, "action: 'invoke', selector: %s", "button[name='Cancel']");
                sandbox.ok("computer_wait", "{window: %s, gone: true}", dialog);
                assertThat(sandbox.ok("computer_observe", "{}").text()).contains("toolbar \"Formatting\"");
            }
        }
    }

    private static String set(TaskSandbox sandbox, String selector, String text) {
        return act(sandbox, "action: 'set_value', selector: %s, text: %s", selector, text);
    }

    private static String act(TaskSandbox sandbox, String arguments, Object... values) {
        return sandbox.ok("computer_act", "{" + arguments + "}", values).text();
    }
}
