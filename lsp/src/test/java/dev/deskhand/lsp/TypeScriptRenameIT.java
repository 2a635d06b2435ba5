package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ToolReply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Renames and moves in a TypeScript monorepo, judged by its compiler. Each test has files of its own. */
class TypeScriptRenameIT {
    private static final String OPTIONS = """
            {"compilerOptions": {"strict": true, "lib": ["es5"], "types": [], "noEmit": true, "skipLibCheck": true,
                                 "module": "esnext", "moduleResolution": "bundler"}, "include": ["src"]}
            """;

    @AutoClose
    private static final LspTestProject project = new LspTestProject()
            .write("core/tsconfig.json", OPTIONS)
            .write("core/package.json", "{\"name\": \"core\"}")
            .write("web/tsconfig.json", OPTIONS)
            .write(".gitignore", "dist/\n");

    /** No test leaves an error behind, so one run of the compiler judges them all. */
    @AfterAll
    static void everyPackageStillCompiles() {
        project.write("all.json", OPTIONS.replace("\"src\"", "\"*/src\""));
        project.scratch.run(
                project.environment(), "tsc", "-p", project.path("all.json").toString());
    }

    @Test
    void aRenameReachesAPackageThatWasNeverOpenedAndListsWhatRemains() {
        project.write("core/src/price.ts", "export function price() { return 1; }\n")
                .write("shop/tsconfig.json", OPTIONS)
                .write("shop/src/cart.ts", """
                        import { price } from '../../core/src/price';
                        export class Cart { total() { return price() + price(); } }
                        export const other = { price: 2 }; // the price
                        """)
                .write("README.md", "Call price.\n")
                .write("core/dist/price.js", "function price() {}\n");

        assertThat(project.ask("find_references", "{filePath: 'core/src/price.ts', symbol: 'price'}"))
                .isEqualTo("""
                        4 references in 2 files:
                        core/src/price.ts
                          L0:16: export function price() { return 1; }
                        shop/src/cart.ts
                          L0:9: import { price } from '../../core/src/price';
                          L1:37,47 in Cart.total: export class Cart { total() { return price() + price(); } }
                        Other mentions of price:
                        1 in strings:
                          shop/src/cart.ts L0: import { price } from '../../core/src/price';
                        2 in comments and other kinds of file: README.md L0, shop/src/cart.ts L2
                        1 of other symbols with this name: shop/src/cart.ts L2""");
        assertThat(rename("core/src/price.ts", "price", "cost").succeeded().text())
                .contains("No new errors in the 2 files checked", "README.md L0");
        assertThat(project.read("shop/src/cart.ts")).contains("{ cost }", "cost() + cost()", "{ price: 2 }");
    }

    @Test
    void aRenameAtAUseGoesThroughTheModulesThatExportItAgain() {
        project.write("core/src/tax.ts", "export const levy = 1;\n")
                .write("core/src/taxes.ts", "export { levy } from './tax';\n")
                .write("web/src/bill.ts", "import { levy } from '../../core/src/taxes';\nexport default { levy };\n");

        project.ask("rename", "{filePath: 'web/src/bill.ts', symbol: 'levy', line: 0, newName: 'duty', apply: true}");

        assertThat(project.read("core/src/tax.ts")).contains("const duty");
        assertThat(project.read("core/src/taxes.ts")).startsWith("export { duty } from");
        assertThat(project.read("web/src/bill.ts")).contains("import { duty }", "{ levy: duty }");
    }

    @Test
    void aUseInAComponentThatTheServerCannotReadMakesTheAnswerIncomplete() {
        project.write("web/src/theme.ts", "export const tint = 1;\n")
                .write("web/src/Page.vue", "<script setup>\nimport { tint } from './theme';\n</script>\n");

        assertThat(rename("web/src/theme.ts", "tint", "shade").succeeded().text())
                .startsWith("Incomplete")
                .contains("web/src/Page.vue L1: import { tint }");
        project.call("lsp_move_file", "{filePath: 'web/src/theme.ts', newPath: 'web/src/look.ts'}")
                .failedWith("unsafe_edit");
    }

    @Test
    void aPackageThatImportsTheBuildIsRenamedToo() {
        project.write("core/src/built.ts", "export function bake() {}\n")
                .write("core/dist/built.d.ts", "export declare function bake(): void;\n")
                .write("web/src/oven.ts", "import { bake } from '../../core/dist/built';\nbake();\n");

        assertThat(rename("core/src/built.ts", "bake", "roast").succeeded().text())
                .contains("build it again");

        assertThat(project.read("web/src/oven.ts")).contains("{ roast }", "roast();");
    }

    @Test
    void oneThatImportsABuildWithSourceMapsIsRenamedToo() {
        project.write("kit/package.json", "{}")
                .write(
                        "kit/tsconfig.json",
                        OPTIONS.replace(
                                "\"noEmit\": true",
                                "\"declaration\": true, \"declarationMap\": true, \"outDir\": \"dist\""))
                .write("kit/src/saw.ts", "export class Saw { cut() {} }\nexport class Axe { cut() {} }\n")
                .write("yard/package.json", "{}")
                .write("yard/tsconfig.json", OPTIONS)
                .write(
                        "yard/src/log.ts",
                        "import { Saw, Axe } from '../../kit/dist/saw';\nnew Saw().cut();\nnew Axe().cut();\n");
        project.scratch.run(project.environment(), "tsc", "-p", "kit");

        rename("kit/src/saw.ts", "Saw.cut", "rip").succeeded();

        assertThat(project.read("yard/src/log.ts")).contains("Saw().rip()", "Axe().cut()");
    }

    @Test
    void aMemberThatIsReadThroughAUnionIsRenamedInAllItsTypes() {
        project.write("core/src/nodes.ts", """
                export interface Leaf { sort: 'leaf' }
                export interface Branch { sort: 'branch' }
                export interface Apart { sort: 'apart' }
                export const isLeaf = (node: Leaf | Branch) => node.sort === 'leaf';
                export const branch: Branch = { sort: 'branch' };
                """);

        rename("core/src/nodes.ts", "Leaf.sort", "kind").succeeded();

        assertThat(project.read("core/src/nodes.ts")).containsOnlyOnce("sort").contains("Apart { sort");
    }

    @Test
    void anErrorInAFileThatHoldsNeitherNameIsShownAndNothingIsWritten() throws IOException {
        String shape =
                "export interface Sized { girth: number }\nexport function measure(it: Sized) { return it.girth; }\n";
        project.write("core/src/shape.ts", shape)
                .write("core/src/tree.ts", "export class Tree { girth = 1; }\n")
                .write("web/src/wood.ts", """
                        import { measure } from '../../core/src/shape';
                        import { Tree } from '../../core/src/tree';
                        measure(new Tree());
                        """);
        FileTime written = Files.getLastModifiedTime(project.path("core/src/shape.ts"));

        assertThat(project.ask("rename", "{filePath: 'core/src/shape.ts', symbol: 'girth', newName: 'width'}"))
                .contains("It adds 1 error");
        assertThat(rename("core/src/shape.ts", "girth", "width")
                        .failedWith("unsafe_edit")
                        .text())
                .contains("web/src/wood.ts L2:8", "measure(new Tree());", "force: true");

        assertThat(project.read("core/src/shape.ts")).isEqualTo(shape);
        assertThat(Files.getLastModifiedTime(project.path("core/src/shape.ts"))).isEqualTo(written);
        assertThat(project.ask("diagnostics", "{filePath: 'web/src/wood.ts'}")).startsWith("No diagnostics");

        assertThat(project.ask(
                        "rename",
                        "{filePath: 'core/src/shape.ts', symbol: 'girth', newName: 'width', apply: true, force: true}"))
                .contains("Renamed", "It adds 1 error");
        rename("core/src/tree.ts", "girth", "width").succeeded();
    }

    @Test
    void anErrorThatWasThereBeforeStopsNothing() {
        project.write(
                "core/src/old.ts",
                "export class Worn {}\nexport const x: Worn = 1 as unknown, y: number = new Worn();\n");

        ToolReply reply = rename("core/src/old.ts", "Worn", "Threadbare");

        assertThat(project.read("core/src/old.ts")).contains("new Threadbare()");
        project.write("core/src/old.ts", "export {};\n");
        assertThat(reply.succeeded().text()).contains("No new errors");
    }

    @Test
    void aNameThatIsTakenOrWouldHideAUseIsRefusedAlthoughItCompiles() {
        String text = """
                export interface Left { a: 1 }
                export interface Right { b: 2 }
                export const outer = 1;
                export function sum() { const inner = 2; return outer + inner; }
                """;
        project.write("core/src/clash.ts", text);

        assertThat(rename("core/src/clash.ts", "Left", "Right")
                        .failedWith("unsafe_edit")
                        .text())
                .contains("core/src/clash.ts L1:17 already defines Right");
        assertThat(rename("core/src/clash.ts", "outer", "inner")
                        .failedWith("unsafe_edit")
                        .text())
                .contains("L3:30 defines another inner, which would hide");
        assertThat(rename("core/src/clash.ts", "inner", "outer")
                        .failedWith("unsafe_edit")
                        .text())
                .contains("L3:48 has another outer");
        assertThat(project.read("core/src/clash.ts")).isEqualTo(text);
        rename("core/src/clash.ts", "inner", "a").succeeded();
    }

    @Test
    void aRenameAtAnImportsPathMovesTheFile() {
        project.write("core/src/before.ts", "// Moves.\nexport const moved = 1;\n")
                .write("core/src/near.ts", "export { moved } from './before.js';\n")
                .write("web/src/far.ts", "export { moved } from '../../core/src/before';\n");

        rename("core/src/near.ts", "before", "after").succeeded();

        assertThat(project.path("core/src/before.ts")).doesNotExist();
        assertThat(project.read("core/src/near.ts")).contains("'./after.js'");
        assertThat(project.read("web/src/far.ts")).contains("'../../core/src/after'");
    }

    @Test
    void aFileAndAFolderMoveWithTheImportsOfThemAndInThem() {
        project.write("core/src/base.ts", "export const base = 1;\n")
                .write("core/src/part.ts", "import { base } from './base';\nexport const piece = base;\n")
                .write("web/src/whole.ts", "export { piece } from '../../core/src/part';\n")
                .write("core/notes.json", "{\"main\": \"src/part.ts\"}\n");

        assertThat(project.ask("move_file", "{filePath: 'core/src/part.ts', newPath: 'core/src/deep/er/part.ts'}"))
                .contains("Moved core/src/part.ts to core/src/deep/er/part.ts", "No new errors", "core/notes.json L0");
        project.ask("move_file", "{filePath: 'core/src/deep', newPath: 'web/src/shallow'}");

        assertThat(project.path("core/src/deep")).doesNotExist();
        assertThat(project.read("web/src/whole.ts")).contains("'./shallow/er/part'");
        project.call("lsp_move_file", "{filePath: 'core/src/base.ts', newPath: 'web/src/whole.ts'}")
                .failedWith("invalid_arguments");
        project.call("lsp_move_file", "{filePath: 'core/src/base.ts', newPath: '../base.ts'}")
                .failedWith("policy_denied");
    }

    @Test
    void aMoveThatBreaksSomethingIsTakenBack() {
        project.write("core/src/globals.d.ts", "declare const BUILD: number;\n")
                .write("core/src/stamp.ts", "export const stamp = BUILD;\n")
                .write("core/src/stamped.ts", "export { stamp } from './stamp';\n");

        assertThat(project.call("lsp_move_file", "{filePath: 'core/src/stamp.ts', newPath: 'web/src/new/stamp.ts'}")
                        .failedWith("unsafe_edit")
                        .text())
                .contains("Cannot find name 'BUILD'");

        assertThat(project.path("web/src/new")).doesNotExist();
        assertThat(project.read("core/src/stamped.ts")).contains("'./stamp'");
        assertThat(project.path("core/src").toFile().list()).noneMatch(name -> name.startsWith(".deskhand"));
        assertThat(project.ask("diagnostics", "{filePath: 'core/src/stamped.ts'}"))
                .startsWith("No diagnostics");
    }

    @Test
    void aCodeActionThatAddsAnErrorIsRefused() {
        String text = "export function later() { return 1; }\nexport const sure: number = later();\n";
        project.write("core/src/action.ts", "export const pick = (it: number) => it;\n" + text)
                .write(
                        "web/src/acting.ts",
                        "import * as all from '../../core/src/action';\nexport default all['later']();\n");

        assertThat(project.call(
                                "lsp_execute_code_action",
                                "{filePath: 'core/src/action.ts', startLine: 1, title: 'Convert named export to default'}")
                        .failedWith("unsafe_edit")
                        .text())
                .contains("web/src/acting.ts");
        project.call(
                        "lsp_execute_code_action",
                        "{filePath: 'core/src/action.ts', startLine: 1, title: 'Move to a new file'}")
                .failedWith("unsafe_edit");
        assertThat(project.read("core/src/action.ts")).endsWith(text);
        assertThat(project.path("core/src/later.ts")).doesNotExist();
    }

    @Test
    void aKeyOfAnUntypedObjectMayBeAnOptionalMember() {
        project.write("core/src/dig.ts", """
                export interface Dig { deep?: number; tool: string }
                export type Well = { deep: string };
                export const well: Well = { deep: "very" };
                const plan = { deep: 4, tool: "spade" };
                export const dig: Dig = plan;
                """);

        assertThat(project.ok("lsp_rename", "{filePath: 'core/src/dig.ts', symbol: 'Dig.deep', newName: 'down'}")
                        .text())
                .startsWith("Incomplete")
                .contains("1 in code that the server cannot resolve", "dig.ts L3: const plan");
    }

    @Test
    void aRequireIsRenamedAlthoughAnotherFileKeepsTheOldNameForAVariable() {
        project.write("core/src/knot.ts", "export function tie() { return 1; }\n")
                .write("core/src/rope.ts", "import * as knot from './knot';\nconst { tie } = knot;\ntie();\n")
                .write("core/tools/sail.mjs", "const { tie } = require('../src/knot');\ntie();\n");

        rename("core/src/knot.ts", "tie", "bind").succeeded();

        assertThat(project.read("core/tools/sail.mjs")).contains("{ bind");
    }

    @Test
    void aReplacementKeepsWhatUncheckedJavaScriptImports() {
        project.write("core/tools/oar.mjs", "export function row() { return 1; }\n")
                .write("core/tools/boat.mjs", "import { row } from './oar.mjs';\nrow();\n");
        String asked = "{filePath: 'core/tools/oar.mjs', symbol: 'row', action: 'replace', text: %s}";

        project.call("lsp_edit_symbol", asked, "function row() { return 2; }").failedWith("unsafe_edit");
        project.call("lsp_edit_symbol", asked, "export function paddle() { return 2; }")
                .failedWith("unsafe_edit");
        project.ask("edit_symbol", asked, "export function row() { return 2; }");
    }

    @Test
    void anAliasOfAMovedFolderStaysRelative() {
        project.write(
                        "aliased/tsconfig.json",
                        OPTIONS.replace("\"strict\"", "\"paths\": {\"@kit/*\": [\"./src/kit/*\"]}, \"strict\""))
                .write("aliased/src/kit/saw.ts", "export const saw = 1;\n");

        project.ask("move_file", "{filePath: 'aliased/src/kit', newPath: 'aliased/src/gear'}");

        assertThat(project.read("aliased/tsconfig.json")).contains("[\"./src/gear/*\"]");
    }

    @Test
    void aMoveMendsThePathsOfStyleSheetsAndMocks() {
        project.write("web/src/card/card.css", "")
                .write("web/src/card/card.ts", "import './card.css';\nexport const card = 1;\n")
                .write("web/src/deck.ts", """
                        import './card/card.css';
                        declare const vi: { mock(path: string): void };
                        vi.mock('./card/card');
                        """);

        project.ask("move_file", "{filePath: 'web/src/card', newPath: 'web/src/tile'}");
        project.ask("move_file", "{filePath: 'web/src/tile/card.ts', newPath: 'web/src/ace.ts'}");

        assertThat(project.read("web/src/ace.ts")).startsWith("import './tile/card.css';");
        assertThat(project.read("web/src/deck.ts")).contains("import './tile/card.css';", "vi.mock('./ace');");
    }

    @Test
    void aMemberThatAStringPicksFromAnUntypedValueMayBeAUse() {
        project.write("core/src/tag.ts", """
                export class Tag { serial = 1; }
                export const read = (it: any) => 'serial' in it ? it['serial'] : 'serial';
                """);

        project.ask(
                "rename",
                "{filePath: 'core/src/tag.ts', symbol: 'Tag.serial', newName: 'code', apply: true, includeUnresolved: true}");

        assertThat(project.read("core/src/tag.ts")).contains("'code' in it ? it['code'] : 'serial'");
    }

    private static ToolReply rename(String file, String symbol, String newName) {
        return project.call(
                "lsp_rename", "{filePath: %s, symbol: %s, newName: %s, apply: true}", file, symbol, newName);
    }
}
