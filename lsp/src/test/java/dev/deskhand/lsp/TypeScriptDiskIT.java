package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class TypeScriptDiskIT extends LanguageServerContract {
    @Override
    Sample create() {
        project.write("tsconfig.json", "{\"compilerOptions\": {\"lib\": [\"es2020\"], \"types\": []}}")
                .write("lib.ts", "export function greet(): string { return 'hi'; }\n")
                .write("user.ts", "import { greet } from './lib';\nexport const text = \"é😀\" + greet();\n");
        return new Sample("lib.ts", "user.ts", "new/extra.ts", "import { greet } from '../lib';\ngreet();\n", true);
    }

    @Test
    void aFileThatWasNeverOpenedIsFollowedToo() throws IOException {
        project.write("reader.ts", "import { size } from './unseen';\nexport const n: number = size;\n");
        assertThat(project.ask("diagnostics", "{filePath: 'reader.ts'}")).contains("Cannot find module");

        for (int round = 0; round < 3; round++) {
            project.write("unseen.ts", "export const size = 111;\n");
            assertThat(project.ask("diagnostics", "{filePath: 'reader.ts'}")).startsWith("No diagnostics");
            project.write("unseen.ts", "export const size = '1';\n");
            assertThat(project.ask("diagnostics", "{}")).contains("reader.ts\n", "not assignable", "typescript 2322");
        }
        Files.delete(project.path("unseen.ts"));
        assertThat(project.ask("diagnostics", "{filePath: 'reader.ts'}")).contains("Cannot find module");
    }

    @Test
    void aWrittenRenameSpellsOutOnlyTheEditsThatAreMoreThanTheName() {
        project.write("sum.ts", "export const total = 1;\nexport const twice = total + total;\n")
                .write("cart.ts", "import { total } from './sum';\nexport const cart = { total };\n");

        String said = project.ask("rename", "{filePath: 'sum.ts', symbol: 'total', newName: 'all', apply: true}");

        assertThat(said.lines()).contains("sum.ts L0 L1", "cart.ts", "  L1:22-L1:27 \"total\" → \"total: all\"");
    }

    @Test
    void anUpgradedPackageIsRead() {
        project.write("node_modules/@scope/dep/index.d.ts", "export const old: number;\n")
                .write("uses.ts", "export { added } from '@scope/dep';\n");
        assertThat(project.ask("diagnostics", "{filePath: 'uses.ts'}")).contains("no exported member");

        project.write("node_modules/@scope/dep/index.d.ts", "export const added: number;\n")
                .write("node_modules/.package-lock.json", "{}");

        assertThat(project.ask("diagnostics", "{filePath: 'uses.ts'}")).startsWith("No diagnostics");
    }

    @Test
    void aChangeInsideAPackageOrBesideTheWorkspaceShowsInTheFirstAnswer() {
        project.write("node_modules/inner/index.d.ts", "export * from './deep/types';\n")
                .write("node_modules/inner/deep/types.d.ts", "export const inner: number;\n")
                .write("../beside/outer.ts", "export const outer = 1;\n")
                .write("far.ts", "export { inner } from 'inner';\nexport { outer } from '../beside/outer';\n");
        assertThat(project.ask("diagnostics", "{filePath: 'far.ts'}")).startsWith("No diagnostics");

        project.write("node_modules/inner/deep/types.d.ts", "export const other: number;\n");
        assertThat(project.ask("diagnostics", "{filePath: 'far.ts'}")).contains("1 diagnostic", "member 'inner'");
        project.write("../beside/outer.ts", "export const other = 1;\n");
        assertThat(project.ask("diagnostics", "{filePath: 'far.ts'}")).contains("2 diagnostics", "named 'outer'");
    }

    @Test
    void withoutAProjectFileARenameStillReachesFilesThatAreNotOpen() {
        project.write("loose/a.mjs", "export function solo() {}\n")
                .write("loose/b.mjs", "import { solo } from './a.mjs';\nsolo();\n");

        project.ask("rename", "{filePath: 'loose/a.mjs', symbol: 'solo', newName: 'duo', apply: true}");

        assertThat(project.read("loose/b.mjs")).isEqualTo("import { duo } from './a.mjs';\nduo();\n");
    }

    @Test
    void diagnosticsAttachToAPathWithReservedCharacters() {
        project.write("a b/é 100%25 #1 [x].ts", "export const n: number = 'text';\n");

        assertThat(project.ask("diagnostics", "{filePath: 'a b/é 100%25 #1 [x].ts'}"))
                .contains("a b/é 100%25 #1 [x].ts", "| L0:13-L0:14 | Error |");
    }
}
