package dev.deskhand.lsp.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.EditReach;
import dev.deskhand.lsp.workspace.EditWriter;
import dev.deskhand.lsp.workspace.LspCall;
import dev.deskhand.lsp.workspace.SecondServers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeActionTriggerKind;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** Listing and carrying out code actions. */
final class CodeActionAnswers {
    private static final int MAX_TITLES = 30;
    /** Servers leave out whole-file actions unless they are asked for by kind. */
    private static final String WHOLE_FILE = CodeActionKind.Source;

    private CodeActionAnswers() {}

    static Result list(LspCall lsp, LspArguments.Actions args) {
        DocumentQuery query = lsp.open(args.filePath());
        Range range = PositionResolver.of(query, args.span());
        String kind = Objects.toString(args.kind(), "");
        String only = kind.startsWith(WHOLE_FILE) ? WHOLE_FILE : null;
        List<String> entries = withSecondServers(query).stream()
                .flatMap(asked -> offered(asked, range, context(asked, range), only).stream())
                .filter(action -> Objects.toString(action.getKind(), "").startsWith(kind))
                .map(action -> (Boolean.TRUE.equals(action.getIsPreferred()) ? "★ " : "")
                        + AnswerText.brief(action.getTitle(), 300)
                        + (action.getKind() == null ? "" : " [" + action.getKind() + "]"))
                .toList();
        return AnswerText.numbered("code action", entries, args.page());
    }

    static Result execute(LspCall lsp, LspArguments.Execute args) {
        EditWriter writer = lsp.write(args.filePath());
        DocumentQuery query = writer.query();
        Range range = PositionResolver.of(query, args.span());
        var contexts = new LinkedHashMap<DocumentQuery, List<Diagnostic>>();
        withSecondServers(query).forEach(asked -> contexts.put(asked, context(asked, range)));
        var chosen = new AtomicReference<CodeAction>();
        writer.plan(() -> {
                    CodeAction action = choose(query, range, contexts, args.title());
                    chosen.set(action);
                    return Optional.ofNullable(action.getEdit());
                })
                .ifPresent(plan -> writer.commitChecked(plan, EditReach.users(lsp), args.force()));
        CodeAction action = requireNonNull(chosen.get());
        String title = Texts.quote(action.getTitle());
        var unfinished = new ArrayList<Omission>();
        try {
            if (action.getCommand() != null) {
                writer.execute(action.getCommand(), args.force());
            }
        } catch (Failure failure) {
            // After its edit, an action often asks the editor for a courtesy, such as starting a rename.
            if (failure.code() != Code.NOT_SUPPORTED || writer.written().isEmpty()) {
                throw partly(failure, writer.written());
            }
            unfinished.add(Omission.leftOut(failure.reason(), ""));
        }
        if (writer.written().isEmpty()) {
            return Result.of("Ran " + title + ", which sent no change to any file.")
                    .with("applied", false);
        }
        return EditReport.written("Applied " + title, writer, TextExcerpt.DEFAULT_CHARS)
                .omitting(unfinished);
    }

    private static Failure partly(Failure failure, List<EditPlan> written) {
        if (!written.isEmpty()) {
            return new Failure(
                    Code.EFFECT_UNKNOWN,
                    "the action stopped after changing " + String.join(", ", EditReport.files(written)) + ": "
                            + failure.reason(),
                    "read those files before going on");
        }
        return failure.code() == Code.TIMEOUT || failure.code() == Code.SERVER_FAILED
                ? new Failure(Code.EFFECT_UNKNOWN, failure.reason(), "the command may have run, so check the files")
                : failure;
    }

    /** The current diagnostics that touch the range's lines, whole, since servers key their fixes on code and data. */
    private static List<Diagnostic> context(DocumentQuery query, Range range) {
        query.server().require(LspFeature.CODE_ACTIONS);
        Range lines = PositionResolver.lines(
                query.text(), range.getStart().getLine(), range.getEnd().getLine());
        try {
            List<Diagnostic> near = query.diagnostics().stream()
                    .filter(diagnostic -> LspRanges.meet(diagnostic.getRange(), lines))
                    .toList();
            List<Diagnostic> touching = near.stream()
                    .filter(diagnostic -> LspRanges.meet(diagnostic.getRange(), range))
                    .toList();
            return touching.isEmpty() ? near : touching;
        } catch (Failure failure) {
            if (failure.code() != Code.DIAGNOSTICS_UNAVAILABLE) {
                throw failure;
            }
            query.lsp().omit(Omission.unread(failure.reason() + ", so quick fixes may be missing", "ask again later"));
            return List.of();
        }
    }

    private static List<CodeAction> offered(
            DocumentQuery query, Range range, List<Diagnostic> diagnostics, @Nullable String only) {
        var context = new CodeActionContext(diagnostics, only == null ? null : List.of(only));
        context.setTriggerKind(CodeActionTriggerKind.Invoked);
        var params = new CodeActionParams(query.id(), range, context);
        return query.list(LspFeature.CODE_ACTIONS, server -> server.codeAction(params)).stream()
                .map(either -> either.map(CodeActionAnswers::wrap, Function.identity()))
                .filter(action -> action.getDisabled() == null)
                .toList();
    }

    /** The action with exactly that title, else the first that contains it. */
    private static CodeAction choose(
            DocumentQuery query, Range range, Map<DocumentQuery, List<Diagnostic>> contexts, String title) {
        var all = new ArrayList<CodeAction>();
        var offerers = new IdentityHashMap<CodeAction, DocumentQuery>();
        Consumer<@Nullable String> ask = only -> contexts.forEach(
                (asked, context) -> offered(asked, range, context, only).forEach(action -> {
                    all.add(action);
                    offerers.put(action, asked);
                }));
        ask.accept(null);
        if (match(all, title).isEmpty()) {
            ask.accept(WHOLE_FILE);
        }
        return match(all, title)
                .map(action -> resolve(query, requireNonNull(offerers.get(action)), action))
                .orElseThrow(() -> Failure.invalid(
                        "no code action at " + LspRanges.show(range) + " has " + Texts.quote(title, 100)
                                + " in its title"
                                + query.lsp().omissions().stream()
                                        .map(omission -> " (" + omission.what() + ")")
                                        .collect(Collectors.joining()),
                        all.isEmpty()
                                ? "none is offered there, so check the range"
                                : all.stream()
                                        .map(action -> Texts.quote(action.getTitle()))
                                        .distinct()
                                        .limit(MAX_TITLES)
                                        .collect(Collectors.joining(", ", "use one of ", ""))));
    }

    private static Optional<CodeAction> match(List<CodeAction> actions, String title) {
        String wanted = title.toLowerCase(Locale.ROOT);
        return actions.stream()
                .filter(action -> action.getTitle().toLowerCase(Locale.ROOT).contains(wanted))
                .min(Comparator.comparing(action -> !action.getTitle().equalsIgnoreCase(title)));
    }

    private static List<DocumentQuery> withSecondServers(DocumentQuery own) {
        LspCall lsp = own.lsp();
        Path file = own.document().path();
        var all = new ArrayList<>(List.of(own));
        for (LanguageServerSpec spec : new SecondServers(lsp).of(file, _ -> {})) {
            try {
                Optional.of(lsp.open(spec, file))
                        .filter(second -> second.server().offers(LspFeature.CODE_ACTIONS))
                        .ifPresent(all::add);
            } catch (Failure failure) {
                lsp.omit(failure);
            }
        }
        return all;
    }

    /** The file's own server checks a second one's edit, and counts the document's versions differently. */
    private static CodeAction resolve(DocumentQuery own, DocumentQuery offerer, CodeAction offered) {
        CodeAction action = resolve(offerer, offered);
        if (!offerer.equals(own) && action.getEdit() != null) {
            Stream.ofNullable(action.getEdit().getDocumentChanges())
                    .flatMap(List::stream)
                    .filter(Either::isLeft)
                    .forEach(change -> change.getLeft().getTextDocument().setVersion(null));
        }
        return action;
    }

    private static CodeAction resolve(DocumentQuery query, CodeAction action) {
        boolean unfinished = action.getEdit() == null && (action.getCommand() == null || action.getData() != null);
        return unfinished && query.server().offers(LspFeature.ACTION_RESOLVING)
                ? query.ask(LspFeature.ACTION_RESOLVING, server -> server.resolveCodeAction(action))
                        .orElse(action)
                : action;
    }

    private static CodeAction wrap(Command command) {
        var action = new CodeAction(command.getTitle());
        action.setCommand(command);
        return action;
    }
}
