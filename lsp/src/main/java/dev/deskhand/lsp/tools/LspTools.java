package dev.deskhand.lsp.tools;

import dev.deskhand.core.tool.CallOrdering;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.lsp.workspace.LspCall;
import dev.deskhand.lsp.workspace.LspWorkspaces;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Declares the tools. Handlers are lambdas, since a method reference would load its class, and LSP4J with it. */
@SuppressWarnings("UnnecessaryLambda")
public final class LspTools {
    private static final String LANE = "lsp";

    private final Supplier<LspWorkspaces> workspaces;
    private final Duration limit;

    public LspTools(Supplier<LspWorkspaces> workspaces, Duration limit) {
        this.workspaces = workspaces;
        this.limit = limit;
    }

    public List<Tool<?>> all() {
        return Stream.of(servers(), navigation(), edits(), structure())
                .flatMap(List::stream)
                .toList();
    }

    private List<Tool<?>> servers() {
        return List.of(
                reads(
                        "servers",
                        "Lists language servers and their state. Starts none.",
                        LspArguments.None.class,
                        (lsp, _) -> LspServerAnswers.list(lsp)),
                tool(
                        "restart_server",
                        Tool.Effect.ADDS,
                        "Restarts a language's server.",
                        LspArguments.Restart.class,
                        (lsp, args) -> LspServerAnswers.restart(lsp, args)),
                reads(
                        "diagnostics",
                        "Current errors and warnings of a file, or of all files used lately.",
                        LspArguments.Problems.class,
                        (lsp, args) -> DiagnosticAnswers.answer(lsp, args)));
    }

    private List<Tool<?>> navigation() {
        return List.of(
                reads(
                        "hover",
                        "A symbol's type and documentation.",
                        LspArguments.At.class,
                        (lsp, args) -> HelpAnswers.hover(lsp, args)),
                reads(
                        "signature_help",
                        "Signatures of the call at a position.",
                        LspArguments.At.class,
                        (lsp, args) -> HelpAnswers.signatures(lsp, args)),
                reads(
                        "completion",
                        "Completions at a position, or at the end of symbol.",
                        LspArguments.Completion.class,
                        (lsp, args) -> HelpAnswers.completions(lsp, args)),
                reads(
                        "goto_definition",
                        "Where a symbol is defined.",
                        LspArguments.At.class,
                        (lsp, args) -> LocationAnswers.definition(lsp, args)),
                reads(
                        "goto_type_definition",
                        "Where a symbol's type is defined.",
                        LspArguments.At.class,
                        (lsp, args) -> LocationAnswers.typeDefinition(lsp, args)),
                reads(
                        "goto_implementation",
                        "What implements an interface or method.",
                        LspArguments.At.class,
                        (lsp, args) -> LocationAnswers.implementation(lsp, args)),
                reads(
                        "goto_declaration",
                        "Where a symbol is declared.",
                        LspArguments.At.class,
                        (lsp, args) -> LocationAnswers.declaration(lsp, args)),
                reads(
                        "find_references",
                        "Every use of a symbol in the workspace.",
                        LspArguments.References.class,
                        (lsp, args) -> LocationAnswers.references(lsp, args)),
                reads(
                        "document_highlights",
                        "Reads and writes of a symbol in its file.",
                        LspArguments.At.class,
                        (lsp, args) -> LocationAnswers.highlights(lsp, args)),
                reads(
                        "document_symbols",
                        "A file's outline.",
                        LspArguments.InFile.class,
                        (lsp, args) -> SymbolAnswers.inDocument(lsp, args)),
                reads(
                        "workspace_symbols",
                        "Finds symbols by name, in the servers that are started.",
                        LspArguments.Query.class,
                        (lsp, args) -> SymbolAnswers.inWorkspace(lsp, args)));
    }

    private List<Tool<?>> edits() {
        return List.of(
                reads(
                        "prepare_rename",
                        "Checks that a symbol can be renamed.",
                        LspArguments.At.class,
                        (lsp, args) -> RenameAnswers.prepare(lsp, args)),
                writes(
                        "rename",
                        "Renames a symbol everywhere. Only previews unless apply is true.",
                        LspArguments.Rename.class,
                        (lsp, args) -> RenameAnswers.rename(lsp, args)),
                reads(
                        "code_actions",
                        "Lists fixes and refactorings for a range.",
                        LspArguments.Actions.class,
                        (lsp, args) -> CodeActionAnswers.list(lsp, args)),
                writes(
                        "execute_code_action",
                        "Carries out a fix or refactoring and writes the files.",
                        LspArguments.Execute.class,
                        (lsp, args) -> CodeActionAnswers.execute(lsp, args)),
                writes(
                        "format_document",
                        "Formats a file on disk.",
                        LspArguments.Whole.class,
                        (lsp, args) -> FormatAnswers.document(lsp, args)),
                writes(
                        "format_range",
                        "Formats part of a file on disk.",
                        LspArguments.Part.class,
                        (lsp, args) -> FormatAnswers.range(lsp, args)));
    }

    private List<Tool<?>> structure() {
        return List.of(
                reads(
                        "prepare_call_hierarchy",
                        "A function's item for the two call tools.",
                        LspArguments.At.class,
                        (lsp, args) -> CallHierarchyAnswers.prepare(lsp, args)),
                reads(
                        "incoming_calls",
                        "What calls a function.",
                        LspArguments.Calls.class,
                        (lsp, args) -> CallHierarchyAnswers.incoming(lsp, args)),
                reads(
                        "outgoing_calls",
                        "What a function calls.",
                        LspArguments.Calls.class,
                        (lsp, args) -> CallHierarchyAnswers.outgoing(lsp, args)),
                reads(
                        "type_hierarchy_supertypes",
                        "A type's direct supertypes.",
                        LspArguments.At.class,
                        (lsp, args) -> TypeHierarchyAnswers.supertypes(lsp, args)),
                reads(
                        "type_hierarchy_subtypes",
                        "A type's direct subtypes.",
                        LspArguments.At.class,
                        (lsp, args) -> TypeHierarchyAnswers.subtypes(lsp, args)),
                reads(
                        "folding_ranges",
                        "A file's foldable blocks.",
                        LspArguments.InFile.class,
                        (lsp, args) -> LayoutAnswers.folds(lsp, args)),
                reads(
                        "selection_ranges",
                        "The nested syntax ranges around positions.",
                        LspArguments.Selections.class,
                        (lsp, args) -> LayoutAnswers.selections(lsp, args)),
                reads(
                        "semantic_tokens",
                        "A file's tokens with their types.",
                        LspArguments.InFile.class,
                        (lsp, args) -> LayoutAnswers.tokens(lsp, args)),
                reads(
                        "code_lens",
                        "A file's code lenses.",
                        LspArguments.InFile.class,
                        (lsp, args) -> AnnotationAnswers.lenses(lsp, args)),
                reads(
                        "inlay_hints",
                        "Inferred types and parameter names, in a file or a range.",
                        LspArguments.Over.class,
                        (lsp, args) -> AnnotationAnswers.hints(lsp, args)),
                reads(
                        "document_links",
                        "The links in a file.",
                        LspArguments.InFile.class,
                        (lsp, args) -> AnnotationAnswers.links(lsp, args)),
                reads(
                        "document_colors",
                        "The colour values in a file.",
                        LspArguments.InFile.class,
                        (lsp, args) -> AnnotationAnswers.colors(lsp, args)));
    }

    private <A extends Record> Tool<A> reads(
            String name, String description, Class<A> arguments, BiFunction<LspCall, A, Result> answer) {
        return tool(name, Tool.Effect.READS, description, arguments, answer);
    }

    private <A extends Record> Tool<A> writes(
            String name, String description, Class<A> arguments, BiFunction<LspCall, A, Result> answer) {
        return tool(name, Tool.Effect.CHANGES, description, arguments, answer);
    }

    /** A question sent right after an edit, without waiting for its reply, is about the edited files. */
    private <A extends Record> Tool<A> tool(
            String name,
            Tool.Effect effect,
            String description,
            Class<A> arguments,
            BiFunction<LspCall, A, Result> answer) {
        return Tool.of(
                        "lsp_" + name,
                        effect,
                        description,
                        arguments,
                        (args, call) -> workspaces.get().serve(call, lsp -> answer.apply(lsp, args)))
                .allowing(limit)
                .in(effect == Tool.Effect.CHANGES ? CallOrdering.holding(LANE) : CallOrdering.following(LANE));
    }
}
