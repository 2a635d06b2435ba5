package dev.deskhand.lsp.tools;

import dev.deskhand.core.tool.Lanes;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.lsp.workspace.Desk;
import dev.deskhand.lsp.workspace.Workspaces;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Declares the tools. Handlers are lambdas, since a method reference would load its class, and LSP4J with it. */
@SuppressWarnings("UnnecessaryLambda")
public final class LspTools {
    private static final String LANE = "lsp";

    private final Supplier<Workspaces> workspaces;
    private final Duration limit;

    public LspTools(Supplier<Workspaces> workspaces, Duration limit) {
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
                        Args.None.class,
                        (desk, _) -> ServerAnswers.list(desk)),
                tool(
                        "restart_server",
                        Tool.Effect.ADDS,
                        "Restarts a language's server.",
                        Args.Restart.class,
                        (desk, args) -> ServerAnswers.restart(desk, args)),
                reads(
                        "diagnostics",
                        "Current errors and warnings of a file, or of all files used lately.",
                        Args.Problems.class,
                        (desk, args) -> DiagnosticAnswers.answer(desk, args)));
    }

    private List<Tool<?>> navigation() {
        return List.of(
                reads(
                        "hover",
                        "A symbol's type and documentation.",
                        Args.At.class,
                        (desk, args) -> HelpAnswers.hover(desk, args)),
                reads(
                        "signature_help",
                        "Signatures of the call at a position.",
                        Args.At.class,
                        (desk, args) -> HelpAnswers.signatures(desk, args)),
                reads(
                        "completion",
                        "Completions at a position, or at the end of symbol.",
                        Args.Completion.class,
                        (desk, args) -> HelpAnswers.completions(desk, args)),
                reads(
                        "goto_definition",
                        "Where a symbol is defined.",
                        Args.At.class,
                        (desk, args) -> LocationAnswers.definition(desk, args)),
                reads(
                        "goto_type_definition",
                        "Where a symbol's type is defined.",
                        Args.At.class,
                        (desk, args) -> LocationAnswers.typeDefinition(desk, args)),
                reads(
                        "goto_implementation",
                        "What implements an interface or method.",
                        Args.At.class,
                        (desk, args) -> LocationAnswers.implementation(desk, args)),
                reads(
                        "goto_declaration",
                        "Where a symbol is declared.",
                        Args.At.class,
                        (desk, args) -> LocationAnswers.declaration(desk, args)),
                reads(
                        "find_references",
                        "Every use of a symbol in the workspace.",
                        Args.References.class,
                        (desk, args) -> LocationAnswers.references(desk, args)),
                reads(
                        "document_highlights",
                        "Reads and writes of a symbol in its file.",
                        Args.At.class,
                        (desk, args) -> LocationAnswers.highlights(desk, args)),
                reads(
                        "document_symbols",
                        "A file's outline.",
                        Args.InFile.class,
                        (desk, args) -> SymbolAnswers.inDocument(desk, args)),
                reads(
                        "workspace_symbols",
                        "Finds symbols by name, in the servers that are started.",
                        Args.Query.class,
                        (desk, args) -> SymbolAnswers.inWorkspace(desk, args)));
    }

    private List<Tool<?>> edits() {
        return List.of(
                reads(
                        "prepare_rename",
                        "Checks that a symbol can be renamed.",
                        Args.At.class,
                        (desk, args) -> RenameAnswers.prepare(desk, args)),
                writes(
                        "rename",
                        "Renames a symbol everywhere. Only previews unless apply is true.",
                        Args.Rename.class,
                        (desk, args) -> RenameAnswers.rename(desk, args)),
                reads(
                        "code_actions",
                        "Lists fixes and refactorings for a range.",
                        Args.Actions.class,
                        (desk, args) -> ActionAnswers.list(desk, args)),
                writes(
                        "execute_code_action",
                        "Carries out a fix or refactoring and writes the files.",
                        Args.Execute.class,
                        (desk, args) -> ActionAnswers.execute(desk, args)),
                writes(
                        "format_document",
                        "Formats a file on disk.",
                        Args.Whole.class,
                        (desk, args) -> FormatAnswers.document(desk, args)),
                writes(
                        "format_range",
                        "Formats part of a file on disk.",
                        Args.Part.class,
                        (desk, args) -> FormatAnswers.range(desk, args)));
    }

    private List<Tool<?>> structure() {
        return List.of(
                reads(
                        "prepare_call_hierarchy",
                        "A function's item for the two call tools.",
                        Args.At.class,
                        (desk, args) -> CallAnswers.prepare(desk, args)),
                reads(
                        "incoming_calls",
                        "What calls a function.",
                        Args.Calls.class,
                        (desk, args) -> CallAnswers.incoming(desk, args)),
                reads(
                        "outgoing_calls",
                        "What a function calls.",
                        Args.Calls.class,
                        (desk, args) -> CallAnswers.outgoing(desk, args)),
                reads(
                        "type_hierarchy_supertypes",
                        "A type's direct supertypes.",
                        Args.At.class,
                        (desk, args) -> TypeAnswers.supertypes(desk, args)),
                reads(
                        "type_hierarchy_subtypes",
                        "A type's direct subtypes.",
                        Args.At.class,
                        (desk, args) -> TypeAnswers.subtypes(desk, args)),
                reads(
                        "folding_ranges",
                        "A file's foldable blocks.",
                        Args.InFile.class,
                        (desk, args) -> LayoutAnswers.folds(desk, args)),
                reads(
                        "selection_ranges",
                        "The nested syntax ranges around positions.",
                        Args.Selections.class,
                        (desk, args) -> LayoutAnswers.selections(desk, args)),
                reads(
                        "semantic_tokens",
                        "A file's tokens with their types.",
                        Args.InFile.class,
                        (desk, args) -> LayoutAnswers.tokens(desk, args)),
                reads(
                        "code_lens",
                        "A file's code lenses.",
                        Args.InFile.class,
                        (desk, args) -> AnnotationAnswers.lenses(desk, args)),
                reads(
                        "inlay_hints",
                        "Inferred types and parameter names, in a file or a range.",
                        Args.Over.class,
                        (desk, args) -> AnnotationAnswers.hints(desk, args)),
                reads(
                        "document_links",
                        "The links in a file.",
                        Args.InFile.class,
                        (desk, args) -> AnnotationAnswers.links(desk, args)),
                reads(
                        "document_colors",
                        "The colour values in a file.",
                        Args.InFile.class,
                        (desk, args) -> AnnotationAnswers.colors(desk, args)));
    }

    private <A extends Record> Tool<A> reads(
            String name, String description, Class<A> arguments, BiFunction<Desk, A, Result> answer) {
        return tool(name, Tool.Effect.READS, description, arguments, answer);
    }

    private <A extends Record> Tool<A> writes(
            String name, String description, Class<A> arguments, BiFunction<Desk, A, Result> answer) {
        return tool(name, Tool.Effect.CHANGES, description, arguments, answer);
    }

    /** A question sent right after an edit, without waiting for its reply, is about the edited files. */
    private <A extends Record> Tool<A> tool(
            String name,
            Tool.Effect effect,
            String description,
            Class<A> arguments,
            BiFunction<Desk, A, Result> answer) {
        return Tool.of(
                        "lsp_" + name,
                        effect,
                        description,
                        arguments,
                        (args, call) -> workspaces.get().serve(call, desk -> answer.apply(desk, args)))
                .allowing(limit)
                .in(effect == Tool.Effect.CHANGES ? Lanes.holding(LANE) : Lanes.following(LANE));
    }
}
