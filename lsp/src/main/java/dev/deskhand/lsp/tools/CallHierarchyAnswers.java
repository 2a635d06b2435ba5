package dev.deskhand.lsp.tools;

import com.google.gson.JsonParseException;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.LspCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.eclipse.lsp4j.CallHierarchyIncomingCallsParams;
import org.eclipse.lsp4j.CallHierarchyItem;
import org.eclipse.lsp4j.CallHierarchyOutgoingCallsParams;
import org.eclipse.lsp4j.CallHierarchyPrepareParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SymbolKind;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The call hierarchy. Every function in an answer comes with an item that the next call can take. */
final class CallHierarchyAnswers {
    private static final Set<SymbolKind> NAMELESS = Set.of(SymbolKind.File, SymbolKind.Module);

    private final DocumentQuery query;
    private final SourceExcerpts sources;
    private final List<String> entries = new ArrayList<>();
    private final List<JsonNode> items = new ArrayList<>();

    private CallHierarchyAnswers(DocumentQuery query) {
        this.query = query;
        sources = new SourceExcerpts(query.lsp());
    }

    static Result prepare(DocumentQuery query, LspArguments.At args) {
        var answers = new CallHierarchyAnswers(query);
        answers.itemsAt(args.cursor()).forEach(item -> answers.add(item, item.getUri(), List.of()));
        return answers.result("call hierarchy item", args.page());
    }

    static Result incoming(LspCall lsp, LspArguments.Calls args) {
        CallHierarchyItem item = start(lsp, args);
        DocumentQuery query = lsp.open(item.getUri());
        var answers = new CallHierarchyAnswers(query);
        var params = new CallHierarchyIncomingCallsParams(item);
        Position at = item.getSelectionRange().getStart();
        query.askEverywhere(LspFeature.CALL_HIERARCHY, at, server -> server.callHierarchyIncomingCalls(params))
                .orElse(List.of())
                .forEach(call -> answers.add(call.getFrom(), call.getFrom().getUri(), call.getFromRanges()));
        return answers.result("caller", args.page());
    }

    static Result outgoing(LspCall lsp, LspArguments.Calls args) {
        CallHierarchyItem item = start(lsp, args);
        DocumentQuery query = lsp.open(item.getUri());
        var answers = new CallHierarchyAnswers(query);
        var params = new CallHierarchyOutgoingCallsParams(item);
        query.askIndexed(LspFeature.CALL_HIERARCHY, server -> server.callHierarchyOutgoingCalls(params))
                .orElse(List.of())
                .forEach(call -> answers.add(call.getTo(), item.getUri(), call.getFromRanges()));
        return answers.result("callee", args.page());
    }

    private static CallHierarchyItem start(LspCall lsp, LspArguments.Calls args) {
        if (args.item() != null) {
            return revive(lsp, args.item());
        }
        SymbolTarget target = SymbolTarget.of(lsp, args.filePath(), args.cursor());
        return new CallHierarchyAnswers(lsp.open(target.filePath())).only(target.cursor());
    }

    /** An item holds positions, so after an edit it is looked up again by its name. */
    private static CallHierarchyItem revive(LspCall lsp, ObjectNode given) {
        Failure malformed = Failure.invalid(
                "item is not a call hierarchy item", "pass one as lsp_prepare_call_hierarchy printed it");
        if (!given.path("uri").isString()
                || !given.path("name").isString()
                || !given.at("/selectionRange/end/line").isNumber()
                || !given.at("/selectionRange/start/line").isNumber()) {
            throw malformed;
        }
        DocumentQuery query = lsp.open(given.path("uri").asString());
        CallHierarchyItem item;
        try {
            item = query.server().fromJson(given, CallHierarchyItem.class);
        } catch (JsonParseException _) {
            throw malformed;
        }
        String name = DeclaredSymbol.bare(item.getName());
        String there = query.text().wordAt(item.getSelectionRange().getStart());
        return new SourceText(name).mentions(there) || (item.getKind() != null && NAMELESS.contains(item.getKind()))
                ? item
                : new CallHierarchyAnswers(query).only(new LspArguments.Cursor(name, null, null));
    }

    private CallHierarchyItem only(LspArguments.Cursor cursor) {
        return itemsAt(cursor).stream()
                .findFirst()
                .orElseThrow(() -> new Failure(
                        Code.SYMBOL_NOT_FOUND,
                        query.server().name() + " sees no function there",
                        "point at the name of a function or method"));
    }

    private List<CallHierarchyItem> itemsAt(LspArguments.Cursor cursor) {
        var params = new CallHierarchyPrepareParams(query.id(), PositionResolver.of(query, cursor));
        return query.list(LspFeature.CALL_HIERARCHY, server -> server.prepareCallHierarchy(params));
    }

    private void add(CallHierarchyItem item, String callerUri, List<Range> sites) {
        if (!SourceExcerpts.exists(item.getUri())) {
            return;
        }
        var entry = new StringBuilder(sources.show(
                item.getKind(), item.getName(), item.getDetail(), item.getUri(), item.getSelectionRange()));
        for (Range site : sites.stream().distinct().sorted(LspRanges.BY_START).toList()) {
            entry.append("\n   call at ").append(LspRanges.show(site));
            sources.textOf(callerUri).ifPresent(text -> entry.append(": ").append(SourceExcerpts.line(text, site)));
        }
        JsonNode json = query.server().toJson(item);
        entries.add(entry + "\n   item: " + json);
        items.add(json);
    }

    private Result result(String noun, LspArguments.Page page) {
        return AnswerText.numbered(noun, entries, page).with("items", items);
    }
}
