package dev.deskhand.lsp.tools;

import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.LspCall;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.ParameterInformation;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.SignatureInformation;

/** What an editor shows beside the cursor. */
final class HelpAnswers {
    private HelpAnswers() {}

    static Result hover(DocumentQuery query, LspArguments.At args) {
        Position at = PositionResolver.of(query, args.cursor());
        String text = query.ask(LspFeature.HOVER, server -> server.hover(new HoverParams(query.id(), at)))
                .map(HelpAnswers::markdown)
                .orElse("")
                .strip();
        return AnswerText.page(
                text.isEmpty() ? "No hover information at " + where(query, at) + "." : text, args.page());
    }

    static Result signatures(DocumentQuery query, LspArguments.At args) {
        Position at = PositionResolver.inCall(query, args.cursor());
        var params = new SignatureHelpParams(query.id(), at);
        SignatureHelp help = query.ask(LspFeature.SIGNATURE_HELP, server -> server.signatureHelp(params))
                .orElseGet(SignatureHelp::new);
        var entries = new ArrayList<String>();
        for (SignatureInformation signature : help.getSignatures()) {
            boolean active = entries.size() == Objects.requireNonNullElse(help.getActiveSignature(), 0);
            int parameter = Objects.requireNonNullElse(
                    signature.getActiveParameter(), Objects.requireNonNullElse(help.getActiveParameter(), 0));
            entries.add(signature(signature, active, active ? parameter : -1));
        }
        return AnswerText.numbered("signature", entries, args.page());
    }

    static Result completions(LspCall lsp, LspArguments.Completion args) {
        DocumentQuery query = lsp.open(args.filePath());
        Position at = PositionResolver.after(query, args.cursor());
        CompletionList list = query.ask(
                        LspFeature.COMPLETION, server -> server.completion(new CompletionParams(query.id(), at)))
                .map(either -> either.map(CompletionList::new, Function.identity()))
                .orElseGet(CompletionList::new);
        String typed = query.text().line(at.getLine()).substring(0, at.getCharacter());
        String prefix = new SourceText(typed).wordAt(new Position(0, typed.length()));
        // Many servers send every name in scope, and leave it to the editor to bring forward what fits.
        List<CompletionItem> items = list.getItems().stream()
                .sorted(Comparator.comparing(item -> !Objects.toString(item.getFilterText(), item.getLabel())
                        .strip()
                        .regionMatches(true, 0, prefix, 0, prefix.length())))
                .toList();

        if (items.isEmpty()) {
            return Result.of("No completions at " + where(query, at) + ".").with("count", 0);
        }
        TextExcerpt page = TextExcerpt.ofItems(
                items, "completions", HelpAnswers::completion, args.offset(), args.maxItems() - 1, _ -> 0);
        String heading = (page.end() - args.offset()) + " of " + Texts.count(items.size(), "completion") + ":";
        Result result = Result.of(heading, page).with("count", items.size());
        return list.isIncomplete()
                ? result.omitting(Omission.leftOut("the server has others", "give a longer prefix"))
                : result;
    }

    /** Shows a model that miscounted what it pointed at. */
    static String where(DocumentQuery query, Position at) {
        return LspRanges.show(at) + " of `" + SourceExcerpts.line(query.text(), at) + "`";
    }

    @SuppressWarnings("deprecation") // Servers still send marked strings.
    private static String markdown(Hover hover) {
        var contents = hover.getContents();
        if (contents == null) {
            return "";
        } else if (contents.isLeft()) {
            return contents.getLeft().stream()
                    .map(part ->
                            part.map(Function.identity(), code -> Texts.fenced(code.getLanguage(), code.getValue())))
                    .collect(Collectors.joining("\n\n"));
        }
        String text = contents.getRight().getValue();
        return MarkupKind.MARKDOWN.equals(contents.getRight().getKind()) || text.isBlank()
                ? text
                : Texts.fenced("", text);
    }

    private static String signature(SignatureInformation signature, boolean active, int activeParameter) {
        String label = signature.getLabel();
        var text = new StringBuilder(label + (active ? " (active)" : ""));
        text.append(AnswerText.optional("\n   ", AnswerText.plain(signature.getDocumentation())));
        List<ParameterInformation> parameters = Objects.requireNonNullElse(signature.getParameters(), List.of());
        for (int i = 0; i < parameters.size(); i++) {
            ParameterInformation parameter = parameters.get(i);
            String name = parameter.getLabel().map(Function.identity(), span -> {
                int end = Math.clamp(span.getSecond(), 0, label.length());
                return label.substring(Math.clamp(span.getFirst(), 0, end), end);
            });
            text.append("\n   - " + name + (i == activeParameter ? " (active)" : ""));
            text.append(AnswerText.optional(" — ", AnswerText.plain(parameter.getDocumentation())));
        }
        return text.toString();
    }

    private static String completion(CompletionItem item) {
        return "- " + AnswerText.kind(item.getKind()) + " " + AnswerText.brief(item.getLabel(), 200)
                + AnswerText.optional(": ", item.getDetail())
                + AnswerText.optional(" — ", AnswerText.plain(item.getDocumentation()));
    }
}
