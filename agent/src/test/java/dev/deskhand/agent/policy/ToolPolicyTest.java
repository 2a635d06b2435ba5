package dev.deskhand.agent.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.document.Documents;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.TestArguments;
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
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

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
            permission: {bash: deny, browse_read: ask}                  | browse_open lsp_format_range
            permission: allow                                           | browse_open browse_read lsp_format_range Bash
            permission: Deny                                            | ''
            permission: {"*": deny, browse_read: allow}                 | browse_read
            permission: {bash: block}                                   | browse_open browse_read lsp_format_range
            tools: {Edit: false}                                        | browse_open browse_read Bash
            tools: {Edit: false, lsp_format_range: true}                | browse_open browse_read lsp_format_range Bash
            permission: {deny: browse_open}                             | browse_read lsp_format_range Bash
            permission: {deny: {browse_open: true}}                     | ''
            permission: {deny: [“browse_*”]}                            | lsp_format_range Bash
            tools: [browse_read]                                        | ''
            """)
    void theMostExactRuleDecidesAndADenialBeatsThemAll(String yaml, String allowed) throws DocumentException {
        assertThat(String.join(" ", TOOLS.stream().filter(policy(yaml)::allows).toList()))
                .isEqualTo(allowed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            tools: {Bash: false}                                | PowerShell   | {}                                             | deny
            tools: {Bash: false}                                | Monitor      | {}                                             | deny
            tools: {Edit: false}                                | NotebookEdit | {}                                             | deny
            tools: {task: false}                                | Agent        | {}                                             | deny
            tools: {dispatch: false}                            | spawn_agent  | {}                                             | deny
            tools: {"*": false, Read: true}                     | ToolSearch   | {}                                             | allow
            tools: {"*": false, Read: true}                     | view_image   | {path: '/etc/a.png'}                           | allow
            tools: {Write: false}                               | apply_patch  | {command: '*** Add File: a'}                   | deny
            tools: {Write: false}                               | apply_patch  | {command: '*** Update File: a'}                | allow
            tools: {Write: false}                               | apply_patch  | {command: 'garbled'}                           | deny
            tools: {Write: false, Edit: false}          | str_replace_editor   | {command: 'view', path: 'a'}                   | allow
            permission: {edit: ask}                             | write        | {path: 'a'}                                    | ask
            permission: {edit: ask, write: allow}               | write        | {path: 'a'}                                    | allow
            permission: {edit: {"*": deny, "docs/*": allow}}    | edit         | {filePath: '/w/docs/a.md'}                     | allow
            permission: {edit: {"*": deny, "docs/*": allow}}    | edit         | {filePath: 'docs/../a.md'}                     | deny
            permission: {edit: {"*.env": deny}}                 | lsp_rename   | {filePath: 'a.ts'}                             | deny
            permission: {deny: ["Read(**/.env)"]}               | Read         | {file_path: '/w/.env'}                         | deny
            permission: {external_directory: deny}              | grep         | {pattern: 'a', path: '/etc'}                   | deny
            permission: {external_directory: deny}              | read         | {path: 'a'}                                    | allow
            permission: {deny: ["Bash(git push:*)"]}            | bash         | {command: 'git push'}                          | deny
            permission: {deny: ["Bash(git push:*)"]}            | bash         | {command: 'git pushy'}                         | allow
            permission: {bash: {"git push *": deny, "*": allow}} | bash        | {command: 'git push -f'}                       | deny
            permission: {bash: {"git commit *": allow, "*rm *": ask}} | bash   | {command: 'git commit -m "rm a"'}              | ask
            permission: {bash: {"*": deny, "git *": allow}}     | bash         | {command: 'git log 2>&1 && git status'}        | allow
            permission: {bash: {"*": deny, "git *": allow}}     | bash         | {command: 'git log; ls'}                       | deny
            permission: {bash: {"*": deny, "timeout *": allow}} | shell        | {command: ['timeout', '5', 'ls']}              | allow
            permission: {"*": ask, bash: {"ls *": allow}}       | bash         | {command: 'pwd'}                               | ask
            """)
    void kindsPatternsAndAskingDecideACall(String yaml, String tool, String arguments, String verdict)
            throws DocumentException {
        assertThat(verdictOn(yaml, tool, TestArguments.of(arguments))).isEqualTo(verdict);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "touch a",
                "ls && touch a",
                "ls|touch a",
                "(touch a)",
                "{ touch a; }",
                "echo \"$(touch a)\"",
                "echo `touch a`",
                "A=1 touch a",
                "/usr/bin/touch a",
                "'tou'ch a",
                "\\touch a",
                "sudo -u me touch a",
                "bash -lc 'cd b; touch a'",
                "find . -exec touch {} +",
                "if true; then touch a; fi",
                "cat <<E\n'\nE\ntouch a",
                "cat <<E\n$(touch a)\nE",
                "sh <<'E'\ntouch a\nE",
                ">log touch a",
                "$TOOL a",
                "ls &\ntouch\\\n a",
                "cat <(touch a)",
                "touch>log a"
            })
    void aDeniedCommandIsFoundWhereverItStands(String command) throws DocumentException {
        assertThat(verdictOnCommand(command)).isEqualTo("deny");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo touch a",
                "echo 'a; touch b'",
                "git commit -m \"a && touch b\"",
                "ls # touch a; touch b",
                "cat <<'E'\ntouch a\n$(touch a)\nE",
                "echo $((6*7)) $HOME",
                "touchy a",
                "for f in $(ls); do wc $f; done"
            })
    void aMereMentionIsNoCommand(String command) throws DocumentException {
        assertThat(verdictOnCommand(command)).isEqualTo("allow");
    }

    @Property(seed = "4", tries = 2000)
    void noTextAfterADeniedCommandHidesIt(@ForAll("shellText") String rest) throws DocumentException {
        assertThat(verdictOnCommand("touch a;" + rest)).isEqualTo("deny");
    }

    @Provide
    Arbitrary<String> shellText() {
        return Arbitraries.of(
                        "'", "\"", "`", "$(", "$((", ")", "(", "<<", "<", ">", "&", "\\", "\n", " ", "#", "E", "sh -c ",
                        "sudo ", ";", "2")
                .list()
                .ofMaxSize(40)
                .map(parts -> String.join("", parts));
    }

    private static String verdictOnCommand(String command) throws DocumentException {
        return verdictOn(
                "permission: {bash: {'touch *': deny}}", "bash", Json.object().put("command", command));
    }

    private static String verdictOn(String yaml, String tool, JsonNode arguments) throws DocumentException {
        return policy(yaml)
                .refusal(tool, arguments, new CallPlace(Path.of("/w"), Path.of("/h")))
                .map(refusal -> refusal.question().isPresent() ? "ask" : "deny")
                .orElse("allow");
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
