package dev.deskhand.lsp.tools;

import dev.deskhand.core.tool.CallOrdering;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.Tool.Effect;
import dev.deskhand.lsp.tools.LspArguments.InFile;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.LspCall;
import dev.deskhand.lsp.workspace.LspWorkspaces;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Declares the tools. Handlers are lambdas, since a method reference would load its class, and LSP4J with it. */
@SuppressWarnings("UnnecessaryLambda")
public record LspTools(Supplier<LspWorkspaces> workspaces, Duration limit) {
    private static final String LANE = "lsp";

    public List<Tool<?>> all() {
        return List.of(
                reads(
                        "servers",
                        "Lists language servers and their state. Starts none.",
                        LspArguments.None.class,
                        (lsp, _) -> LspServerAnswers.list(lsp)),
                tool(
                        "restart_server",
                        Effect.ADDS,
                        "Restarts a language's server.",
                        LspArguments.Restart.class,
                        (lsp, args) -> LspServerAnswers.restart(lsp, args)),
                reads(
                        "diagnostics",
                        "Errors and warnings of a file, or of files used or changed lately and their users.",
                        LspArguments.Problems.class,
                        (lsp, args) -> DiagnosticAnswers.answer(lsp, args)),
                at("hover", "A symbol's type and documentation.", (file, args) -> HelpAnswers.hover(file, args)),
                at(
                        "signature_help",
                        "Signatures of the call at a position.",
                        (file, args) -> HelpAnswers.signatures(file, args)),
                reads(
                        "completion",
                        "Completions at a position, or at the end of symbol.",
                        LspArguments.Completion.class,
                        (lsp, args) -> HelpAnswers.completions(lsp, args)),
                at(
                        "goto_definition",
                        "Where a symbol is defined.",
                        (file, args) -> LocationAnswers.definition(file, args)),
                at(
                        "goto_type_definition",
                        "Where a symbol's type is defined.",
                        (file, args) -> LocationAnswers.typeDefinition(file, args)),
                at(
                        "goto_implementation",
                        "What implements an interface or method.",
                        (file, args) -> LocationAnswers.implementation(file, args)),
                at(
                        "goto_declaration",
                        "Where a symbol is declared.",
                        (file, args) -> LocationAnswers.declaration(file, args)),
                reads(
                        "find_references",
                        "Every use of a symbol in the workspace.",
                        LspArguments.References.class,
                        (lsp, args) -> LocationAnswers.references(lsp, args)),
                at(
                        "document_highlights",
                        "Reads and writes of a symbol in its file.",
                        (file, args) -> LocationAnswers.highlights(file, args)),
                reads(
                        "document_symbols",
                        "A file's outline.",
                        LspArguments.Outline.class,
                        (lsp, args) -> SymbolAnswers.inDocument(lsp.open(args.filePath()), args)),
                reads(
                        "workspace_symbols",
                        "Finds declarations by name, and can read their source.",
                        LspArguments.Query.class,
                        (lsp, args) -> SymbolAnswers.inWorkspace(lsp, args)),
                writes(
                        "edit_symbol",
                        "Replaces or deletes a declaration, or inserts code beside it. Refuses new errors, and deleting what is used. Replace keeps comments and decorators above unless text has its own.",
                        LspArguments.SymbolEdit.class,
                        (lsp, args) -> SymbolEditAnswers.answer(lsp, args)),
                at(
                        "prepare_rename",
                        "Checks that a symbol can be renamed.",
                        (file, args) -> RenameAnswers.prepare(file, args)),
                writes(
                        "rename",
                        "Renames a symbol everywhere, unless that adds errors. Only previews unless apply is true.",
                        LspArguments.Rename.class,
                        (lsp, args) -> RenameAnswers.rename(lsp, args)),
                writes(
                        "move_file",
                        "Moves a file and mends its imports, unless that adds errors.",
                        LspArguments.Move.class,
                        (lsp, args) -> MoveAnswers.move(lsp, args)),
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
                        "Formats a file on disk, with the project's formatter.",
                        LspArguments.Whole.class,
                        (lsp, args) -> FormatAnswers.document(lsp, args)),
                writes(
                        "format_range",
                        "Formats part of a file on disk.",
                        LspArguments.Part.class,
                        (lsp, args) -> FormatAnswers.range(lsp, args)),
                at(
                        "prepare_call_hierarchy",
                        "A function's item for the two call tools.",
                        (file, args) -> CallHierarchyAnswers.prepare(file, args)),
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
                at(
                        "type_hierarchy_supertypes",
                        "A type's direct supertypes.",
                        (file, args) -> TypeHierarchyAnswers.supertypes(file, args)),
                at(
                        "type_hierarchy_subtypes",
                        "A type's direct subtypes.",
                        (file, args) -> TypeHierarchyAnswers.subtypes(file, args)),
                inFile("folding_ranges", "A file's foldable blocks.", (file, args) -> LayoutAnswers.folds(file, args)),
                reads(
                        "selection_ranges",
                        "The nested syntax ranges around positions.",
                        LspArguments.Selections.class,
                        (lsp, args) -> LayoutAnswers.selections(lsp, args)),
                inFile(
                        "semantic_tokens",
                        "A file's tokens with their types.",
                        (file, args) -> LayoutAnswers.tokens(file, args)),
                inFile("code_lens", "A file's code lenses.", (file, args) -> AnnotationAnswers.lenses(file, args)),
                reads(
                        "inlay_hints",
                        "Inferred types and parameter names, in a file or a range.",
                        LspArguments.Over.class,
                        (lsp, args) -> AnnotationAnswers.hints(lsp, args)),
                inFile("document_links", "The links in a file.", (file, args) -> AnnotationAnswers.links(file, args)),
                inFile(
                        "document_colors",
                        "The colour values in a file.",
                        (file, args) -> AnnotationAnswers.colors(file, args)));
    }

    private Tool<?> at(String name, String description, BiFunction<DocumentQuery, LspArguments.At, Result> answer) {
        return reads(name, description, LspArguments.At.class, (lsp, args) -> {
            SymbolTarget target = SymbolTarget.of(lsp, args.filePath(), args.cursor());
            return answer.apply(
                    lsp.open(target.filePath()), new LspArguments.At(target.filePath(), target.cursor(), args.page()));
        });
    }

    private Tool<?> inFile(String name, String description, BiFunction<DocumentQuery, InFile, Result> answer) {
        return reads(name, description, InFile.class, (lsp, args) -> answer.apply(lsp.open(args.filePath()), args));
    }

    private <A extends Record> Tool<A> reads(
            String name, String description, Class<A> arguments, BiFunction<LspCall, A, Result> answer) {
        return tool(name, Effect.READS, description, arguments, answer);
    }

    private <A extends Record> Tool<A> writes(
            String name, String description, Class<A> arguments, BiFunction<LspCall, A, Result> answer) {
        return tool(name, Effect.CHANGES, description, arguments, answer);
    }

    /** A question sent right after an edit, without waiting for its reply, is about the edited files. */
    private <A extends Record> Tool<A> tool(
            String name, Effect effect, String description, Class<A> arguments, BiFunction<LspCall, A, Result> answer) {
        return Tool.of(
                        "lsp_" + name,
                        effect,
                        description,
                        arguments,
                        (args, call) -> workspaces.get().serve(call, lsp -> answer.apply(lsp, args)))
                // An edit is checked twice, with and without it.
                .allowing(effect == Effect.CHANGES ? limit.multipliedBy(2) : limit)
                .in(effect == Effect.CHANGES ? CallOrdering.holding(LANE) : CallOrdering.following(LANE));
    }
}
