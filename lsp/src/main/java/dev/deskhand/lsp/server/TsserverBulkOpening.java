package dev.deskhand.lsp.server;

import dev.deskhand.lsp.source.SourceFile;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Opens files in tsserver itself. Its front end would update the project and check every open file after each one. */
final class TsserverBulkOpening implements BulkOpening {
    private static final Pattern PLAIN = Pattern.compile("(?<!\\.d)\\.[cm]?tsx?$");

    private final LanguageServerProcess server;
    private final Set<String> opened = new LinkedHashSet<>();

    TsserverBulkOpening(LanguageServerProcess server) {
        this.server = server;
    }

    @Override
    public void open(List<SourceFile> files) {
        var fresh = new ArrayList<Map<String, String>>();
        for (SourceFile file : files) {
            String path = file.path().toString();
            if (opened.add(path)) {
                fresh.add(Map.of(
                        "file", path, "fileContent", file.text().content(), "projectRootPath", server.root.toString()));
            }
        }
        update("openFiles", fresh);
    }

    @Override
    public boolean checksInFull(OpenDocument document) {
        return PLAIN.matcher(document.uri()).find()
                && !document.text().content().contains("@ts-nocheck");
    }

    @Override
    public void closeAll() {
        update("closedFiles", List.copyOf(opened));
        opened.clear();
    }

    /** Requests are served in order, so there is no need to wait. */
    private void update(String kind, List<?> files) {
        if (!files.isEmpty()) {
            var _ = TypeScriptDialect.tsserver(server, "updateOpen", Map.of(kind, files));
        }
    }
}
