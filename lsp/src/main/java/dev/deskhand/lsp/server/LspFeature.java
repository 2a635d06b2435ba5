package dev.deskhand.lsp.server;

import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** What a server may offer, under the path by which it says so. */
public enum LspFeature {
    HOVER("hoverProvider"),
    SIGNATURE_HELP("signatureHelpProvider"),
    COMPLETION("completionProvider"),
    DEFINITION("definitionProvider"),
    TYPE_DEFINITION("typeDefinitionProvider"),
    IMPLEMENTATION("implementationProvider"),
    DECLARATION("declarationProvider"),
    REFERENCES("referencesProvider"),
    HIGHLIGHTS("documentHighlightProvider"),
    DOCUMENT_SYMBOLS("documentSymbolProvider"),
    WORKSPACE_SYMBOLS("workspaceSymbolProvider"),
    RENAME("renameProvider"),
    PREPARE_RENAME("renameProvider/prepareProvider"),
    MOVING_FILES("workspace/fileOperations/willRename"),
    CODE_ACTIONS("codeActionProvider"),
    ACTION_RESOLVING("codeActionProvider/resolveProvider"),
    COMMANDS("executeCommandProvider"),
    FORMATTING("documentFormattingProvider"),
    RANGE_FORMATTING("documentRangeFormattingProvider"),
    CALL_HIERARCHY("callHierarchyProvider"),
    TYPE_HIERARCHY("typeHierarchyProvider"),
    FOLDING_RANGES("foldingRangeProvider"),
    SELECTION_RANGES("selectionRangeProvider"),
    SEMANTIC_TOKENS("semanticTokensProvider/full"),
    CODE_LENS("codeLensProvider"),
    LENS_RESOLVING("codeLensProvider/resolveProvider"),
    INLAY_HINTS("inlayHintProvider"),
    LINKS("documentLinkProvider"),
    COLORS("colorProvider"),
    PULL_DIAGNOSTICS("diagnosticProvider");

    private final String path;

    LspFeature(String path) {
        this.path = path;
    }

    /** A capability is {@code true}, or an object of options. */
    boolean isIn(JsonNode capabilities) {
        JsonNode value = capabilities.at("/" + path);
        return value.isObject() || value.booleanValue(false);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
