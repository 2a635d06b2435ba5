package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.ToolReply;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The reading tools, against typescript-language-server. */
class TypeScriptIT {
    @AutoClose
    private static final LspTestProject project = new LspTestProject()
            .write("tsconfig.json", "{\"compilerOptions\": {\"strict\": true, \"lib\": [\"es2020\"], \"types\": []}}")
            .write("shapes.ts", """
                    export interface Shape {
                      area(): number;
                    }
                    export class Square implements Shape {
                      constructor(readonly side: number) {}
                      area(): number {
                        return scale(this.side, this.side);
                      }
                    }
                    /** Multiplies a length. */
                    export function scale(length: number, factor: number): number {
                      return length * factor;
                    }
                    """)
            .write("main.ts", """
                    // Uses scale and a square.
                    import { Square, scale } from "./shapes";
                    const tile = new Square(2);
                    export function total() {
                      let sum = scale(tile.area(), 3);
                      sum += tile.side;
                      return sum;
                    }
                    """);

    @Test
    void hoverGivesTheTypeAndDocumentationByPositionOrByName() {
        String byPosition = project.ask("hover", "{filePath: %s, line: 4, character: 13}", project.path("main.ts"));

        assertThat(byPosition).contains("scale(length: number, factor: number): number", "Multiplies a length.");
        assertThat(project.ask("hover", "{filePath: 'main.ts', symbol: 'scale', line: 4}"))
                .isEqualTo(byPosition);
        assertThat(project.ask("hover", "{filePath: %s, symbol: 'scale'}", project.uri("main.ts")))
                .contains("Multiplies a length.");
    }

    @Test
    void signatureHelpMarksTheActiveParameter() {
        assertThat(project.ask("signature_help", "{filePath: 'main.ts', line: 4, character: 31}"))
                .contains("scale(length: number, factor: number): number (active)", "- factor: number (active)");
        assertThat(project.ask("signature_help", "{filePath: 'main.ts', symbol: 'scale'}"))
                .contains("- length: number (active)");
    }

    @Test
    void completionIsCappedAndContinues() {
        assertThat(project.ask("completion", "{filePath: 'main.ts', line: 5, character: 14, maxItems: 1}"))
                .isEqualTo(
                        "1 of 2 completions:\n- Method area\n[... truncated: 1 more completions; continue with offset=1]");
        assertThat(project.ask("completion", "{filePath: 'main.ts', line: 5, character: 14, offset: 1}"))
                .isEqualTo("1 of 2 completions:\n- Field side");
        assertThat(project.ask("completion", "{filePath: 'main.ts', symbol: 'tile', line: 5, maxItems: 1}"))
                .contains("- Variable tile");
    }

    @Test
    void theGotoToolsGiveEachLocationWithItsSourceLine() {
        assertThat(project.ask("goto_definition", "{filePath: 'main.ts', symbol: 'scale', line: 4}"))
                .contains("1. shapes.ts L10:16-L10:21\n   export function scale(length: number");
        assertThat(project.ask("goto_type_definition", "{filePath: 'main.ts', symbol: 'tile'}"))
                .contains("shapes.ts L3:13-L3:19\n   export class Square");
        assertThat(project.ask("goto_implementation", "{filePath: 'shapes.ts', symbol: 'Shape.area'}"))
                .contains("shapes.ts L5:2-L5:6");
    }

    @Test
    void referencesComeWithContextAndInPagesThatFitTogether() {
        String whole = project.ok("lsp_find_references", "{filePath: 'shapes.ts', symbol: 'scale', contextLines: 2}")
                .text();
        assertThat(whole)
                .startsWith("4 references in 2 files:")
                .contains("   3: export function total() {\n > 4:   let sum = scale(tile.area(), 3);\n   5:   sum +=");

        ToolReply first = project.ok(
                "lsp_find_references", "{filePath: 'shapes.ts', symbol: 'scale', contextLines: 2, max_chars: 300}");
        ToolReply rest = project.ok(
                "lsp_find_references",
                "{filePath: 'shapes.ts', symbol: 'scale', contextLines: 2, offset: %s}",
                first.number("next_offset"));
        assertThat(first.text().replaceAll("\\[\\.\\.\\. truncated.*", "") + rest.text())
                .isEqualTo(whole);
        assertThat(project.ask(
                        "find_references", "{filePath: 'shapes.ts', symbol: 'scale', includeDeclaration: false}"))
                .doesNotContain("L10:16");
    }

    @Test
    void highlightsListTheUsesInOneFile() {
        assertThat(project.ask("document_highlights", "{filePath: 'main.ts', symbol: 'sum'}"))
                .contains("3 highlights", "L6:9-L6:12 Read: return sum;");
    }

    @Test
    void symbolsAreListedForAFileAndFoundInTheWorkspace() {
        assertThat(project.ask("document_symbols", "{filePath: 'shapes.ts'}"))
                .contains("- Interface Shape L0:0-L2:1\n  - Method area L1:2-L1:17", "- Function scale L10:0-L12:1");
        assertThat(project.ask("workspace_symbols", "{query: 'Squ'}"))
                .contains("typescript Class Square shapes.ts L3:");
    }

    @Test
    void callHierarchyItemsCanBePassedBack() {
        ToolReply prepared = project.ok("lsp_prepare_call_hierarchy", "{filePath: 'shapes.ts', symbol: 'scale'}");
        String printed = prepared.text().substring(prepared.text().indexOf("item: ") + "item: ".length());

        ToolReply callers = project.ok("lsp_incoming_calls", "{item: %s}", Json.parse(printed));
        assertThat(callers.text()).contains("2 callers", "Function total", "call at L4:12-L4:17: let sum = scale(");
        JsonNode total = callers.metadata()
                .path("items")
                .valueStream()
                .filter(item -> item.path("name").asString().equals("total"))
                .findFirst()
                .orElseThrow();
        assertThat(project.ask("outgoing_calls", "{item: %s}", total))
                .contains("Function scale", "Method area")
                .isEqualTo(project.ask("outgoing_calls", "{filePath: 'main.ts', symbol: 'total'}"));
        project.call("lsp_incoming_calls", "{item: {name: 'scale'}}").failedWith("invalid_arguments");
    }

    @Test
    void theLayoutOfAFileIsDescribed() {
        assertThat(project.ask("folding_ranges", "{filePath: 'main.ts'}"))
                .containsPattern("L3-L[67]: export function total");
        assertThat(project.ask(
                        "selection_ranges",
                        "{filePath: 'main.ts', positions: [{line: 5, character: 15}, {symbol: 'total'}]}"))
                .containsSubsequence("At L5:15", "L5:14-L5:18 side", "L5:9-L5:18 tile.side", "At L3:16");
        assertThat(project.ask("semantic_tokens", "{filePath: 'main.ts'}"))
                .contains(
                        "| 2 | 6 | 4 | variable | declaration readonly | tile |",
                        "| 4 | 12 | 5 | function |  | scale |");
    }

    @Test
    void semanticTokensStopAt500AndContinue() {
        project.write(
                "long.ts",
                IntStream.range(0, 600)
                        .mapToObj("export let v%d = 0;\n"::formatted)
                        .collect(Collectors.joining()));

        ToolReply first = project.ok("lsp_semantic_tokens", "{filePath: 'long.ts', max_chars: 100000}");

        assertThat(first.text())
                .startsWith("600 semantic tokens")
                .contains("| v499 |")
                .doesNotContain("| v500 |");
        assertThat(project.ask("semantic_tokens", "{filePath: 'long.ts', offset: %s}", first.number("next_offset")))
                .startsWith("| 500 |")
                .endsWith("| v599 |");
    }

    @Test
    void hintsAndLensesAreShown() {
        assertThat(project.ask("inlay_hints", "{filePath: 'main.ts'}"))
                .contains("L4:9 Type `: number`", "L2:24 Parameter `side:`");
        assertThat(project.ask("inlay_hints", "{filePath: 'main.ts', symbol: 'total'}"))
                .contains("`factor:`")
                .doesNotContain("`side:`");
        assertThat(project.ask("code_lens", "{filePath: 'shapes.ts'}")).contains("L0:17-L0:22 1 implementation");
    }

    @Test
    void aNameThatIsMissingOrHasSeveralMeaningsIsNeverGuessed() {
        project.write("twice.ts", "export const a = (n: number) => n;\nexport const b = (n: string) => n;\n");

        assertThat(project.call("lsp_hover", "{filePath: 'twice.ts', symbol: 'n'}")
                        .failedWith("ambiguous_target")
                        .text())
                .contains("L0:18", "L1:18");
        assertThat(project.ask("hover", "{filePath: 'twice.ts', symbol: 'n', line: 1}"))
                .contains("n: string");
        assertThat(project.call("lsp_hover", "{filePath: 'main.ts', symbol: 'total', line: 4}")
                        .failedWith("symbol_not_found")
                        .text())
                .contains("L3:16");
        project.write("dollar.ts", "export const $el = 1;\n");
        project.call("lsp_hover", "{filePath: 'dollar.ts', symbol: 'el'}").failedWith("symbol_not_found");
        project.call("lsp_hover", "{filePath: 'main.ts', symbol: 'tot'}").failedWith("symbol_not_found");
    }

    @Test
    void badInputGetsACodedError() {
        project.call("lsp_hover", "{filePath: 'gone.ts', symbol: 'a'}").failedWith("file_not_found");
        project.call("lsp_hover", "{filePath: '.', symbol: 'a'}").failedWith("invalid_arguments");
        project.call("lsp_hover", "{filePath: 'main.ts'}").failedWith("invalid_arguments");
        project.call("lsp_hover", "{filePath: 'main.ts', line: 99, character: 0}")
                .failedWith("invalid_arguments");
        project.call("lsp_hover", "{filePath: 'main.ts', line: 2, character: 99}")
                .failedWith("invalid_arguments");
        project.call("lsp_rename", "{filePath: 'main.ts', symbol: 'tile', newName: 'a b'}")
                .failedWith("invalid_arguments");
        project.call("lsp_document_colors", "{filePath: 'main.ts'}").failedWith("not_supported");
    }

    @Test
    void aRestartGivesANewProcessThatReopensTheDocument() {
        project.ask("hover", "{filePath: 'main.ts', symbol: 'tile'}");
        ToolReply before = project.ok("lsp_servers", "{}");
        long pid = before.metadata().at("/servers/0/pid").asLong();
        assertThat(before.text())
                .contains("| typescript | " + pid + " | running |", "hover", "Detected, not started: python");

        assertThat(project.ok("lsp_restart_server", "{languageId: 'typescript'}")
                        .number("pid"))
                .isNotEqualTo(pid);

        assertThat(ScriptedLanguageServer.alive(pid)).isFalse();
        assertThat(project.ask("hover", "{filePath: 'main.ts', symbol: 'tile'}"))
                .contains("const tile: Square");
        assertThat(project.call("lsp_restart_server", "{languageId: 'cobol'}")
                        .failedWith("no_language_server")
                        .text())
                .contains("typescript, python");
    }
}
