package dev.deskhand.lsp.workspace;

import dev.deskhand.lsp.server.LanguageServerProcess;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Where an edit could cause errors, beyond the files that it changes.
 *
 * @param names those that it takes away or changes; a warning about one counts as an error
 * @param files those that must be checked too
 * @param depth how many steps of imports are followed from the changed files, as far as time allows
 * @param inspection looks for faults that no diagnostic shows, while the server sees the edited text; a line for each
 */
public record EditReach(
        List<String> names,
        Collection<Path> files,
        int depth,
        Function<LanguageServerProcess, List<String>> inspection) {
    public static final int ALL_USERS = Integer.MAX_VALUE;

    /** The files that mention one of the names, and all that use the changed files. */
    public static EditReach users(LspCall lsp, String... names) {
        List<Path> mentioning = Stream.of(names)
                .flatMap(name -> lsp.mentions().of(name).keySet().stream())
                .toList();
        return new EditReach(List.of(names), mentioning, ALL_USERS, _ -> List.of());
    }
}
