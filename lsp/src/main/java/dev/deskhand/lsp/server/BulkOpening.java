package dev.deskhand.lsp.server;

import dev.deskhand.lsp.source.SourceFile;
import java.util.List;

/** A way to give a server thousands of files at once, where the protocol's one by one would take minutes. */
interface BulkOpening {
    /** That of a document which is open in this way. */
    int VERSION = 0;

    /** None of them may be among the server's {@link OpenDocuments}, now or before {@link #closeAll}. */
    void open(List<SourceFile> files);

    /** Whether the document surely has no {@link CheckGap} that matters to an edit, which saves asking. */
    boolean checksInFull(OpenDocument document);

    void closeAll();
}
