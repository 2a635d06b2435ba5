package dev.deskhand.lsp.tools;

import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.server.Feature;
import dev.deskhand.lsp.source.Ranges;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.Desk;
import dev.deskhand.lsp.workspace.Visit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.eclipse.lsp4j.CallHierarchyIncomingCallsParams;
import org.eclipse.lsp4j.CallHierarchyItem;
import org.eclipse.lsp4j.CallHierarchyOutgoingCallsParams;
import org.eclipse.lsp4j.CallHierarchyPrepareParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SymbolKind;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The call hierarchy. Every function in an answer comes with an item that the next call can take. */
final class CallAnswers {
    private static final Set<SymbolKind> NAMELESS = Set.of(SymbolKind.File, SymbolKind.Module);

    private final Visit visit;
    private final Sources sources = new Sources();
    private final List<String> entries = new ArrayList<>();
    private final List<JsonNode> items = new ArrayList<>();

    private CallAnswers(Visit visit) {
        this.visit = visit;
    }

    static Result prepare(Desk desk, Args.At args) {
        var answers = new CallAnswers(desk.visit(args.filePath()));
        answers.itemsAt(args.spot()).forEach(item -> answers.add(item, item.getUri(), List.of()));
        return answers.result("call hierarchy item", args.page());
    }

    static Result incoming(Desk desk, Args.Calls args) {
        CallHierarchyItem item = start(desk, args);
        var answers = new CallAnswers(desk.visit(item.getUri()));
        answers.visit
                .askEverywhere(
                        Feature.CALL_HIERARCHY,
                        item.getSelectionRange().getStart(),
                        server -> server.callHierarchyIncomingCalls(new CallHierarchyIncomingCallsParams(item)))
                .orElse(List.of())
                .forEach(call -> answers.add(call.getFrom(), call.getFrom().getUri(), call.getFromRanges()));
        return answers.result("caller", args.page());
    }

    static Result outgoing(Desk desk, Args.Calls args) {
        CallHierarchyItem item = start(desk, args);
        var answers = new CallAnswers(desk.visit(item.getUri()));
        answers.visit
                .askIndexed(
                        Feature.CALL_HIERARCHY,
                        server -> server.callHierarchyOutgoingCalls(new CallHierarchyOutgoingCallsParams(item)))
                .orElse(List.of())
                .forEach(call -> answers.add(call.getTo(), item.getUri(), call.getFromRanges()));
        return answers.result("callee", args.page());
    }

    private static CallHierarchyItem start(Desk desk, Args.Calls args) {
        if (args.item() != null) {
            return revive(desk, args.item());
        } else if (args.filePath() == null) {
            throw Failure.invalid("no function is given", "give filePath and symbol, or an item");
        }
        return new CallAnswers(desk.visit(args.filePath())).only(args.spot());
    }

    /** An item holds positions, so after an edit it is looked up again by its name. */
    private static CallHierarchyItem revive(Desk desk, ObjectNode given) {
        Failure malformed = Failure.invalid(
                "item is not a call hierarchy item", "pass one as lsp_prepare_call_hierarchy printed it");
        if (!given.path("uri").isString()
                || !given.path("name").isString()
                || !given.at("/selectionRange/end/line").isNumber()
                || !given.at("/selectionRange/start/line").isNumber()) {
            throw malformed;
        }
        Visit visit = desk.visit(given.path("uri").asString());
        CallHierarchyItem item;
        try {
            item = visit.server().fromJson(JsonParser.parseString(Json.write(given)), CallHierarchyItem.class);
        } catch (JsonParseException _) {
            throw malformed;
        }
        String name = item.getName().replaceAll("(?<=\\w)[(<].*", "");
        String there = visit.text().wordAt(item.getSelectionRange().getStart());
        boolean inPlace = !new SourceText(name).occurrences(there).isEmpty();
        return inPlace || (item.getKind() != null && NAMELESS.contains(item.getKind()))
                ? item
                : new CallAnswers(visit).only(new Args.Spot(name, null, null));
    }

    private CallHierarchyItem only(Args.Spot spot) {
        return itemsAt(spot).stream()
                .findFirst()
                .orElseThrow(() -> new Failure(
                        Code.SYMBOL_NOT_FOUND,
                        visit.server().name() + " sees no function there",
                        "point at the name of a function or method"));
    }

    private List<CallHierarchyItem> itemsAt(Args.Spot spot) {
        var params = new CallHierarchyPrepareParams(visit.id(), Places.of(visit, spot));
        return visit.ask(Feature.CALL_HIERARCHY, server -> server.prepareCallHierarchy(params))
                .orElse(List.of());
    }

    private void add(CallHierarchyItem item, String callerUri, List<Range> sites) {
        if (!Sources.exists(item.getUri())) {
            return;
        }
        var entry = new StringBuilder(Listing.kind(item.getKind()) + " " + Listing.brief(item.getName(), 200)
                + Listing.optional(" — ", item.getDetail()) + " "
                + sources.show(item.getUri(), item.getSelectionRange()));
        for (Range site : sites) {
            entry.append("\n   call at ").append(Ranges.show(site));
            sources.textOf(callerUri).ifPresent(text -> entry.append(": ").append(Sources.line(text, site.getStart())));
        }
        String json = visit.server().toJson(item).toString();
        entries.add(entry + "\n   item: " + json);
        items.add(Json.parse(json));
    }

    private Result result(String noun, Args.Page page) {
        return Listing.numbered(noun, entries, page).with("items", items);
    }
}
