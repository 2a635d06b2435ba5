package dev.deskhand.acceptance.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;

class WriterTaskIT {
    private static final int PAGES = 9;

    /** With nine pages of them, more than Writer keeps laid out. */
    private static final int PARAGRAPHS_EACH = 40;

    @AutoClose
    private final TaskSandbox sandbox = new TaskSandbox();

    @WholeTask
    void aPhraseOnPageSevenIsFoundMadeBoldAndExported() {
        sandbox.launch("lowriter", sandbox.put("report.fodt", report()));

        String found = sandbox.ok("computer_read", "{search: 'harbour DUES'}").text();
        assertThat(found).contains("1 match in 360 lines", "Clause 7.20: the harbour dues fall due in March.");
        Matcher paragraph = Pattern.compile("offset \\d+ \\[ref=(\\w+)]").matcher(found);
        assertThat(paragraph.find()).as(found).isTrue();
        sandbox.ok("batch", """
                {steps: [{tool: 'computer_act', args: {action: 'select_text', ref: %s, text: 'harbour dues'}},
                  {tool: 'computer_key', args: {keys: 'ctrl+b'}},
                  {tool: 'computer_key', args: {keys: 'left'}},
                  {tool: 'computer_act', args: {action: 'menu', path: ['File', 'Export As', 'Export Directly as PDF']}}]}""", paragraph.group(1));
        sandbox.ok("batch", """
                {steps: [{tool: 'computer_act', args: {action: 'set_value', selector: 'text_field[name^="Name"]', text: %s}},
                  {tool: 'computer_act', args: {action: 'click', selector: 'button[name="Export"]'}}]}""", TaskSandbox.FOLDER + "/final.pdf");

        sandbox.assertCallsAtMost(6);
        sandbox.awaitSaved("final.pdf", file -> {
            String xml = sandbox.scratch.run(
                    sandbox.scratch.environment(), "pdftohtml", "-xml", "-stdout", "-i", file.toString());
            String[] pages = xml.split("<page ", -1);
            assertThat(pages).hasSize(PAGES + 1);
            assertThat(pages[7]).containsPattern("<b>harbour dues ?</b>");
            assertThat(xml).containsOnlyOnce("<b>");
        });
    }

    /** A flat OpenDocument text whose clauses are numbered by page. */
    static String report() {
        String body = IntStream.range(0, PAGES * PARAGRAPHS_EACH)
                .mapToObj(index -> {
                    String number = (index / PARAGRAPHS_EACH + 1) + "." + index % PARAGRAPHS_EACH;
                    return "<text:p%s>Clause %s: %s</text:p>"
                            .formatted(
                                    index > 0 && index % PARAGRAPHS_EACH == 0 ? " text:style-name=\"Break\"" : "",
                                    number,
                                    number.equals("7.20") ? "the harbour dues fall due in March." : "nothing is owed.");
                })
                .collect(Collectors.joining());
        return """
                <?xml version="1.0"?>
                <office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
                  xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
                  xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"
                  xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"
                  office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text">
                <office:automatic-styles><style:style style:name="Break" style:family="paragraph">
                <style:paragraph-properties fo:break-before="page"/></style:style></office:automatic-styles>
                <office:body><office:text>%s</office:text></office:body></office:document>""".formatted(body);
    }
}
