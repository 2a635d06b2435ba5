package dev.deskhand.acceptance.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.deskhand.testkit.ToolReply;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;

@Tag("heavy")
class ImpressTaskIT {
    @WholeTask
    void slideTwoIsRetitledAndASlideIsAddedAfterIt() {
        try (var sandbox = new TaskSandbox()) {
            sandbox.launch("loimpress", sandbox.putResource("/tasks/deck.fodp"));
            ToolReply second = sandbox.ok("batch", """
                    {steps: [
                      {tool: 'computer_wait', args: {selector: "web_area [name='Slide 2']"}},
                      {tool: 'computer_act', args: {action: 'select', selector: "web_area [name='Slide 2']"}},
                      {tool: 'computer_wait', args: {selector: "text_area[value='Costs']"}},
                      {tool: 'computer_find', args: {selector: "web_area [selected='true']"}}]}""");
            assertThat(second.text()).doesNotContain("group \"Slide 1\"");
            sandbox.ok("batch", """
                    {steps: [
                      {tool: 'computer_act', args: {action: 'set_value', selector: "text_area[value='Costs']", text: 'Budget'}},
                      {tool: 'computer_act', args: {action: 'menu', path: ['Slide', 'New Slide']}},
                      {tool: 'computer_act', args: {action: 'menu', path: ['File', 'Save']}}]}""");
            sandbox.awaitSaved(
                    "deck.fodp",
                    file -> assertThat(slideTexts(file)).containsExactly("Welcome", "Budget", "", "Outlook"));
            sandbox.assertCallsAtMost(5);
        }
    }

    private static List<String> slideTexts(Path deck) {
        return Pattern.compile("(?s)<draw:page .*?</draw:page>")
                .matcher(contentOf(deck.toFile(), UTF_8))
                .results()
                .map(page -> page.group().replaceAll("<[^>]*>", "").strip())
                .toList();
    }
}
