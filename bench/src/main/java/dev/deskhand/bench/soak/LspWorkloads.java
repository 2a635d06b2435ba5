package dev.deskhand.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ScratchUser;
import java.nio.file.Path;
import java.util.Set;

/** Work with language servers, on files that change before each call. */
final class LspWorkloads {
    private LspWorkloads() {}

    /** Changes a constant in one file and asks about its use in another. */
    record Hovers(Path folder) implements SoakWorkload {
        Hovers {
            ScratchUser.write(
                    folder.resolve("tsconfig.json"), "{\"compilerOptions\": {\"lib\": [\"es5\"], \"types\": []}}");
            ScratchUser.write(folder.resolve("use.ts"), "import { word } from './word';\nexport const copy = word;\n");
        }

        @Override
        public Set<KillTarget> needs() {
            return Set.of(KillTarget.LANGUAGE_SERVER, KillTarget.TSSERVER);
        }

        @Override
        public void round(SoakCaller worker, String token) {
            ScratchUser.write(folder.resolve("word.ts"), "export const word = '" + token + "';\n");
            worker.ask(
                    reply -> assertThat(reply.text()).contains(token),
                    "lsp_hover",
                    "{filePath: %s, symbol: 'copy'}",
                    folder.resolve("use.ts"));
        }
    }

    record Renames(Path file) implements SoakWorkload {
        private static final String SOURCE = "static int %1$s;\nint read(void) { return %1$s + %2$s; }\n";

        @Override
        public Set<KillTarget> needs() {
            return Set.of(KillTarget.LANGUAGE_SERVER);
        }

        @Override
        public void round(SoakCaller worker, String token) {
            ScratchUser.write(file, SOURCE.formatted("before", "no_" + token));
            worker.ask(
                    reply -> assertThat(reply.text()).contains("no_" + token),
                    "lsp_diagnostics",
                    "{filePath: %s}",
                    file);
            ScratchUser.write(file, SOURCE.formatted("before", "1"));
            worker.ask(
                    _ -> assertThat(file).hasContent(SOURCE.formatted(token, "1")),
                    "lsp_rename",
                    "{filePath: %s, symbol: 'before', newName: %s, apply: true}",
                    file,
                    token);
        }
    }
}
