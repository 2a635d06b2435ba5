package dev.deskhand.agent.role;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.document.Documents;
import dev.deskhand.core.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolPolicyTest {
    private static final List<String> TOOLS = List.of("browse_open", "browse_read", "lsp_format_range", "Bash");

    private static ToolPolicy policy(String yaml) throws DocumentException {
        DocumentNode role = Documents.yaml(Path.of("role.yaml"), yaml);
        return new ToolPolicy("r", role.at("tools"), role.at("permission"), _ -> {});
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                          | browse_open browse_read lsp_format_range Bash
            tools: {browse_*: false, browse_read: true}                 | browse_read lsp_format_range Bash
            tools: {"*": false, browse_*: true, browse_o*: false}       | browse_read
            tools: {browse_read*: true, browse_read: false, "*": false} | ''
            tools: {rb_lsp_format_range: false, browse_open: 1}         | browse_read Bash
            tools: {lsp_format_range: true, rb_lsp_format_range: false} | browse_open browse_read Bash
            tools: {bash: false}                                        | browse_open browse_read lsp_format_range
            {permission: {deny: [browse_*]}, tools: {browse_read: true}} | lsp_format_range Bash
            {permission: {allow: [Bash]}, tools: {"*": false}}          | ''
            permission: {bash: deny, browse_read: ask}                  | browse_open browse_read lsp_format_range
            permission: {deny: browse_open}                             | browse_read lsp_format_range Bash
            permission: {deny: {browse_open: true}}                     | ''
            permission: {deny: [“browse_*”]}                            | lsp_format_range Bash
            tools: [browse_read]                                        | ''
            """)
    void theMostExactRuleDecidesAndADenialBeatsThemAll(String yaml, String allowed) throws DocumentException {
        assertThat(String.join(" ", TOOLS.stream().filter(policy(yaml)::allows).toList()))
                .isEqualTo(allowed);
    }

    @Property(seed = "9", tries = 200)
    void anAliasFaresAsItsToolAndAWorkerCanAlwaysFinish(@ForAll("maps") Map<String, Boolean> tools)
            throws DocumentException {
        ToolPolicy policy = policy(Json.write(Map.of("tools", tools, "permission", Map.of("deny", "graph_*"))));
        assertThat(TOOLS).allMatch(tool -> policy.allows(tool) == policy.allows("rb_" + tool));
        assertThat(policy.allows("graph_submit_outcome")).isTrue();
        assertThat(policy.allows("graph_status")).isFalse();
    }

    @Provide
    Arbitrary<Map<String, Boolean>> maps() {
        return Arbitraries.maps(
                        Arbitraries.of("*", "b*", "browse_*", "browse_read", "rb_lsp_*", "graph_status", "Bash"),
                        Arbitraries.of(true, false))
                .ofMaxSize(5);
    }
}
