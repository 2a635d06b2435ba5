package dev.deskhand.bench.tasks;

import static dev.deskhand.bench.tasks.TaskProduct.DESKHAND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.bench.measure.NpmPrograms;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.ScratchUser;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** "Rename the function total in price.ts to sum." Twenty files use it, each beside a field of the same name. */
final class RenameTask implements BenchmarkTask {
    private static final int USERS = 20;

    private final ScratchUser scratch;

    RenameTask(ScratchUser scratch) {
        this.scratch = scratch;
        ScratchUser.write(scratch.workspace().resolve("tsconfig.json"), "{\"compilerOptions\": {\"types\": []}}");
        project("total").forEach(ScratchUser::write);
    }

    @Override
    public Environment environment() {
        return NpmPrograms.onPath(scratch.environment());
    }

    /** No peer has a language server. */
    @Override
    public List<Script> scripts() {
        return List.of(new Script(DESKHAND, run -> {
            run.call(DESKHAND, "lsp_rename", "{filePath: 'price.ts', symbol: 'total', newName: 'sum', apply: true}");
            run.sees(USERS + 1 + " files");
        }));
    }

    @Override
    public void check() {
        project("sum").forEach((file, text) -> assertThat(file).hasContent(text));
    }

    private Map<Path, String> project(String name) {
        var files = new HashMap<Path, String>();
        files.put(
                scratch.workspace().resolve("price.ts"),
                "export function " + name + "(a: number, b: number) { return a + b; }\n");
        for (int number = 1; number <= USERS; number++) {
            files.put(scratch.workspace().resolve("cart" + number + ".ts"), """
                import { %1$s } from './price';
                export const cart = { total: %1$s(%2$d, 1) };
                """.formatted(name, number));
        }
        return files;
    }
}
