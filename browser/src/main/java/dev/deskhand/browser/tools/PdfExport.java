package dev.deskhand.browser.tools;

import dev.deskhand.browser.page.PageAccess;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.tool.Result;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Saves a page as PDF.
 *
 * @param path null for a new file in the output folder
 */
record PdfExport(@Nullable String path, boolean overwrite) {
    static final String ENDING = ".pdf";

    Result save(PageAccess access) {
        Path workspace = access.session().caller().workspace();
        Path file = path == null ? null : WorkspacePath.forOutput(workspace, path, List.of(ENDING));
        checkFree(file);
        var _ = access.retrying(access::document);
        byte[] bytes = access.tab().printToPdf(access.deadline());
        checkFree(file);
        OutputFolders outputs = access.session().outputs();
        Path saved = file == null ? outputs.save(workspace, "browse", ENDING, bytes) : outputs.saveAs(file, bytes);
        return Result.of("Saved the page as it prints, a PDF of " + bytes.length + " bytes, to " + saved)
                .with("path", saved.toString())
                .with("bytes", bytes.length);
    }

    private void checkFree(@Nullable Path file) {
        if (file != null && !overwrite && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw Failure.invalid(file + " exists", "give another path, or overwrite: true to replace it");
        }
    }
}
