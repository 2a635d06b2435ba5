package dev.deskhand.lsp.server;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.source.FileUri;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.SymbolKind;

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

    static JsonObject params(Path root, JsonObject options) {
        JsonObject params = GsonPath.object("{\"clientInfo\": {\"name\": \"Deskhand\"}}");
        params.addProperty("processId", ProcessHandle.current().pid());
        params.addProperty("rootPath", root.toString());
        params.addProperty("rootUri", FileUri.of(root));
        params.add("workspaceFolders", folders(root));
        params.add("initializationOptions", options);
        params.add(
                "capabilities",
                GsonPath.object(CAPABILITIES.formatted(
                        upTo(SymbolKind.values().length), upTo(CompletionItemKind.values().length))));
        return params;
    }

    static JsonArray folders(Path root) {
        var folder = new JsonObject();
        folder.addProperty("uri", FileUri.of(root));
        folder.addProperty("name", String.valueOf(root.getFileName()));
        var folders = new JsonArray();
        folders.add(folder);
        return folders;
    }

    /** The server's capabilities. One that counts columns in another way would have us edit the wrong text. */
    static JsonElement capabilities(JsonElement result, String name) {
        JsonElement capabilities = GsonPath.at(result, "capabilities");
        if (!capabilities.isJsonObject()) {
            throw new Failure(Code.PROTOCOL_ERROR, name + " named no capabilities", "check its command");
        }
        for (String encoding :
                List.of(GsonPath.text(capabilities, "positionEncoding"), GsonPath.text(result, "offsetEncoding"))) {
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
