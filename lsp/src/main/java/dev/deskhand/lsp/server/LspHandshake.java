package dev.deskhand.lsp.server;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.lsp.source.FileUri;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.WorkspaceFolder;
import tools.jackson.databind.JsonNode;

/** What we tell a server about ourselves. */
final class LspHandshake {
    /**
     * Positions are UTF-16, which every server must speak. Only watched files and pulled diagnostics can be registered
     * later, since some servers offer those in no other way.
     */
    @SuppressWarnings("InlineFormatString")
    private static final String CAPABILITIES = """
            {"general": {"positionEncodings": ["utf-16"]},
             "offsetEncoding": ["utf-16"],
             "window": {"workDoneProgress": true},
             "experimental": {"serverStatusNotification": true},
             "workspace": {
               "applyEdit": true, "configuration": true, "workspaceFolders": true, "executeCommand": {},
               "workspaceEdit": {"documentChanges": true, "resourceOperations": ["create", "rename", "delete"],
                                 "failureHandling": "transactional", "normalizesLineEndings": true},
               "fileOperations": {"willRename": true},
               "didChangeWatchedFiles": {"dynamicRegistration": true, "relativePatternSupport": true},
               "symbol": {"symbolKind": {"valueSet": %1$s}}},
             "textDocument": {
               "synchronization": {"didSave": true},
               "publishDiagnostics": {"versionSupport": true, "dataSupport": true, "relatedInformation": true,
                                      "tagSupport": {"valueSet": [1, 2]}},
               "diagnostic": {"dynamicRegistration": true},
               "hover": {"contentFormat": ["markdown", "plaintext"]},
               "signatureHelp": {"signatureInformation": {
                 "documentationFormat": ["markdown", "plaintext"], "activeParameterSupport": true,
                 "parameterInformation": {"labelOffsetSupport": true}}},
               "completion": {"completionItem": {"documentationFormat": ["markdown", "plaintext"]},
                              "completionItemKind": {"valueSet": %2$s}},
               "definition": {}, "typeDefinition": {}, "implementation": {}, "declaration": {}, "references": {},
               "documentHighlight": {}, "formatting": {}, "rangeFormatting": {}, "callHierarchy": {},
               "typeHierarchy": {}, "foldingRange": {}, "selectionRange": {}, "codeLens": {}, "inlayHint": {},
               "colorProvider": {}, "documentLink": {"tooltipSupport": true}, "rename": {"prepareSupport": true},
               "documentSymbol": {"hierarchicalDocumentSymbolSupport": true, "symbolKind": {"valueSet": %1$s}},
               "codeAction": {
                 "isPreferredSupport": true, "dataSupport": true, "resolveSupport": {"properties": ["edit"]},
                 "codeActionLiteralSupport": {"codeActionKind": {"valueSet": [
                   "", "quickfix", "refactor", "refactor.extract", "refactor.inline", "refactor.rewrite", "source",
                   "source.organizeImports", "source.fixAll"]}}},
               "semanticTokens": {
                 "requests": {"full": true}, "formats": ["relative"],
                 "tokenTypes": ["namespace", "type", "class", "enum", "interface", "struct", "typeParameter",
                   "parameter", "variable", "property", "enumMember", "event", "function", "method", "macro",
                   "keyword", "modifier", "comment", "string", "number", "regexp", "operator", "decorator"],
                 "tokenModifiers": ["declaration", "definition", "readonly", "static", "deprecated", "abstract",
                   "async", "modification", "documentation", "defaultLibrary"]}}}
            """;

    private LspHandshake() {}

    static JsonNode params(Path root, JsonNode options) {
        String offered =
                CAPABILITIES.formatted(upTo(SymbolKind.values().length), upTo(CompletionItemKind.values().length));
        return Json.object()
                .put("processId", ProcessHandle.current().pid())
                .put("rootPath", root.toString())
                .put("rootUri", FileUri.of(root))
                .set("clientInfo", Json.object().put("name", "Deskhand"))
                .set("workspaceFolders", Json.tree(folders(root)))
                .set("initializationOptions", options)
                .set("capabilities", Json.parse(offered));
    }

    static List<WorkspaceFolder> folders(Path root) {
        return List.of(new WorkspaceFolder(FileUri.of(root), String.valueOf(root.getFileName())));
    }

    /** The server's capabilities. One that counts columns in another way would have us edit the wrong text. */
    static JsonNode capabilities(JsonNode result, String name) {
        JsonNode capabilities = result.path("capabilities");
        if (!capabilities.isObject()) {
            throw new Failure(Code.PROTOCOL_ERROR, name + " named no capabilities", "check its command");
        }
        for (String encoding : List.of(
                capabilities.path("positionEncoding").asString(""),
                result.path("offsetEncoding").asString(""))) {
            if (!encoding.isEmpty() && !encoding.equals("utf-16")) {
                throw new Failure(
                        Code.PROTOCOL_ERROR,
                        name + " counts columns in " + encoding + " although only utf-16 was offered",
                        "remove the option that makes it do so");
            }
        }
        return capabilities;
    }

    private static List<Integer> upTo(int last) {
        return IntStream.rangeClosed(1, last).boxed().toList();
    }
}
