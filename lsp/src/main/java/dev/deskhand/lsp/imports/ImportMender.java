package dev.deskhand.lsp.imports;

import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.DocumentQuery;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.TextEdit;

/** Works out how one language's imports must change for a move. */
public interface ImportMender {
    /** The edits of one file, which may itself be among those moved. */
    List<TextEdit> mend(Path file, SourceText text);

    /** Empty files that the new place needs. */
    default List<Path> filesToCreate() {
        return List.of();
    }

    /** For the language of the query's file, if there is one. */
    static Optional<ImportMender> of(DocumentQuery query, FileMove move) {
        return Optional.ofNullable(
                switch (LanguageServerSpec.extensionOf(query.document().path())) {
                    case "py", "pyi" -> new PythonImportMender(query, move);
                    case "go" -> new GoImportMender(move);
                    case "c", "h", "cpp", "cc", "cxx", "hpp", "hh", "hxx" -> new IncludeMender(query, move);
                    default -> null;
                });
    }
}
