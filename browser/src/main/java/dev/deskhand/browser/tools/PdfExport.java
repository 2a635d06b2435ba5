package dev.deskhand.browser.tools;

import dev.deskhand.browser.page.PageAccess;
import dev.deskhand.core.storage.NamedOutput;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.tool.Result;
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
        NamedOutput file = path == null ? null : NamedOutput.at(workspace, path, List.of(ENDING), overwrite);
        var _ = access.retrying(access::document);
        byte[] bytes = access.tab().printToPdf(access.deadline());

        OutputFolders outputs = access.session().outputs();
        Path saved = file == null ? outputs.save(workspace, "browse", ENDING, bytes) : file.save(outputs, bytes);
        return Result.of("Saved the page as it prints, a PDF of " + bytes.length + " bytes, to " + saved)
                .with("path", saved.toString())
                .with("bytes", bytes.length);
    }
}
