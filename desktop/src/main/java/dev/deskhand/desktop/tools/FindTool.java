package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.element.ElementReader.Found;
import dev.deskhand.desktop.element.ElementRefs;
import dev.deskhand.desktop.element.ScopeArguments;
import dev.deskhand.desktop.element.TreeText;
import dev.deskhand.desktop.element.UnexposedParts;
import dev.deskhand.desktop.selector.Selector;
import dev.deskhand.desktop.selector.Selector.Match;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementLine;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code computer_find}: the elements that match a selector, now or after a wait. */
record FindTool(DesktopCalls calls) {
    private static final int MOST_LISTED = 50;
    private static final Duration READING_TIME = Duration.ofSeconds(30);

    record Find(
            @Arg(value = "Like dialog > button[name='OK'] or *[name*='save']:nth(2)", min = 1)
            String selector,

            @Inline ScopeArguments within,

            @Arg(value = "Wait this long for a match", min = 0, max = 120_000, orElse = "0")
            int timeoutMs,

            @Arg(value = "Wait for no match", orElse = "false")
            boolean gone,

            @Arg(min = 0, max = 100) @Nullable String sessionId,
            @Arg(orElse = "false") boolean dryRun) {}

    Tool<?> tool() {
        return DesktopTraits.FIND
                .tool(
                        "computer_find",
                        Tool.Effect.READS,
                        "Find elements, on screen or not, with refs and bounds.",
                        Find.class,
                        this::find)
                .allowing(READING_TIME);
    }

    private Result find(Find find, Call call) {
        Selector selector = Selector.parse(find.selector());
        Duration wait = Duration.ofMillis(find.timeoutMs());
        var common = new SessionArguments(find.sessionId(), new LimitArguments(find.dryRun(), find.timeoutMs()));
        return calls.read(common, call, (session, deadline) -> {
            ElementReader reader = DesktopClientOptions.of(call).reader(session);
            TreeQuery query = find.within().query(true, reader.refs(), deadline);
            return PlannedCall.of("search the elements", () -> {
                long start = System.nanoTime();
                Result result = find.gone()
                        ? gone(reader.findNoMore(query, selector, wait, deadline), selector, query, wait, reader.refs())
                        : list(reader.find(query, selector, wait, deadline), selector, query, reader.refs());
                return result.with(
                        "waited_ms", Duration.ofNanos(System.nanoTime() - start).toMillis());
            });
        });
    }

    private static Result list(Found found, Selector selector, TreeQuery query, ElementRefs refs) {
        List<Match> first = found.matches().stream().limit(MOST_LISTED).toList();
        TextExcerpt page = TextExcerpt.ofItems(
                        first, "matches", match -> line(match, refs), 0, TextExcerpt.DEFAULT_CHARS)
                .outOf(found.matches().size());
        String near = first.isEmpty() ? TreeText.nearMisses(selector, found, refs) : "";
        String text = first.isEmpty() ? "no matches" + (near.isEmpty() ? "" : "; nearest: " + near) : page.body();
        Stream<Element> listed = first.stream().limit(page.end()).map(Match::element);
        return Result.of(TreeText.header(found.tree()) + "\n" + text)
                .omitting(page.rest("narrow the selector"))
                .omitting(TreeText.longTexts(first.stream().map(Match::element)))
                .omitting(TreeText.cuts(found.tree(), query))
                .omitting(first.isEmpty() || mayMatchContent(selector) ? UnexposedParts.in(found.tree()) : List.of())
                .with("matches", page.total())
                .with("elements", listed.map(element -> facts(element, refs)).toList())
                .with("truncated", !found.tree().cuts().isEmpty())
                .withValue(found);
    }

    private static boolean mayMatchContent(Selector selector) {
        return selector.valuedRoles().stream().anyMatch(ElementRole::isItem);
    }

    private static String line(Match match, ElementRefs refs) {
        Rect bounds = match.element().bounds();
        return TreeText.line(match, refs) + (bounds == null ? "" : " " + bounds);
    }

    private static Result gone(
            Optional<Found> last, Selector selector, TreeQuery query, Duration wait, ElementRefs refs) {
        if (last.isPresent() && !last.get().matches().isEmpty()) {
            List<Match> matches = last.get().matches();
            boolean hidden = matches.stream().noneMatch(match -> match.element().is(ElementState.VISIBLE));
            throw new Failure(
                            Code.TIMEOUT,
                            matches.size() + " still matched after " + wait.toMillis() + " ms, first "
                                    + TreeText.line(matches.getFirst(), refs),
                            hidden ? "add [visible='true'] if hidden counts as gone" : "wait longer with timeout_ms")
                    .with("matches", matches.size())
                    .with("timed_out", true);
        } else if (last.isPresent() && !last.get().tree().cuts().isEmpty()) {
            Omission unread = TreeText.cuts(last.get().tree(), query).orElseThrow();
            throw new Failure(
                            last.get().tree().cuts().contains(ElementTree.Cut.WITHHELD) ? Code.NO_TREE : Code.TOO_LARGE,
                            "nothing matched in the part of the tree that could be read, which does not show that it is gone",
                            unread.remedy())
                    .noting(unread.what());
        }
        List<Omission> unexposed = last.filter(_ -> mayMatchContent(selector))
                .map(found -> UnexposedParts.in(found.tree()))
                .orElse(List.of());
        if (selector.seeksValue()
                && !unexposed.isEmpty()
                && !UnexposedParts.inBody(last.orElseThrow().tree()).isEmpty()) {
            throw new Failure(
                            Code.NO_TREE,
                            "nothing matched in what could be read, which does not show that it is gone",
                            unexposed.getFirst().remedy())
                    .noting("not searched: " + unexposed.getFirst().what());
        }
        String how = last.isPresent() ? "no matches" : "the program, window or element to look in is not there";
        return Result.of("Gone: " + how + ".")
                .omitting(unexposed)
                .with(Map.of("matches", 0, "elements", List.of(), "truncated", false, "gone", true));
    }

    static Map<String, @Nullable Object> facts(Element element, ElementRefs refs) {
        var facts = new LinkedHashMap<String, @Nullable Object>();
        facts.put("ref", refs.of(element));
        facts.put("role", element.role().toString());
        facts.put("name", Texts.wellFormed(Texts.cut(element.name(), ElementLine.NAME_CHARS)));
        facts.put("bounds", element.bounds());
        return facts;
    }
}
