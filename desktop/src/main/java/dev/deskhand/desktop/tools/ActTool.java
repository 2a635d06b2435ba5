package dev.deskhand.desktop.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.element.ElementAction;
import dev.deskhand.desktop.element.ElementActionResult;
import dev.deskhand.desktop.element.ElementActionResult.Way;
import dev.deskhand.desktop.element.ElementActor;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.element.ElementReader.Found;
import dev.deskhand.desktop.element.ElementRefs;
import dev.deskhand.desktop.element.ScopeArguments;
import dev.deskhand.desktop.element.TreeText;
import dev.deskhand.desktop.selector.Selector;
import dev.deskhand.desktop.selector.Selector.Match;
import dev.deskhand.ui.tree.Element;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code computer_act}: one action to one element, with an honest account of what could be read back. */
record ActTool(DesktopCalls calls) {
    /** So that a step may name an element that the step before it has only just asked for. */
    private static final Duration APPEARING = Duration.ofSeconds(2);

    private static final int MOST_CANDIDATES = 5;

    record Act(
            @Arg ElementAction action,
            @Arg(min = 0, max = 100) @Nullable String ref,

            @Arg(value = "Must match one", min = 0) @Nullable
            String selector,

            @Arg(
                    value = "For set_value: text, number, option, on or off",
                    max = ElementActor.MOST_TEXT,
                    verbatim = true)
            @Nullable
            String text,

            @Inline ScopeArguments within,
            @Inline ActionArguments acting) {
        Act {
            if ((ref == null) == (selector == null)) {
                throw Failure.invalid(
                        "exactly one of ref and selector is needed",
                        "take a ref from computer_observe, or write a selector like button[name='OK']");
            } else if ((action == ElementAction.SET_VALUE) != (text != null)) {
                throw Failure.invalid(
                        "text goes with set_value, and with no other action",
                        text == null ? "give text; \"\" empties a field" : "leave text out, or use set_value");
            }
        }
    }

    Tool<?> tool() {
        return DesktopTraits.ELEMENT.tool(
                "computer_act",
                Tool.Effect.CHANGES,
                "Work one element, by ref or selector, and read the effect back.",
                Act.class,
                this::act);
    }

    private Result act(Act act, Call call) {
        Selector selector = act.selector() == null ? null : Selector.parse(act.selector());
        return calls.act(act.acting(), call, (session, deadline) -> {
            DesktopClientOptions client = DesktopClientOptions.of(call);
            ElementReader reader = client.reader(session);
            ElementRefs refs = reader.refs();
            Found found = selector == null ? null : onlyMatch(reader, selector, act.within(), deadline);
            String ref = found == null
                    ? requireNonNull(act.ref())
                    : refs.of(found.matches().getFirst().element());
            var actor = new ElementActor(reader, refs.resolve(ref).id(), act.action(), client.fallback(), deadline);
            return PlannedCall.of(act.action() + " " + actor.label(), () -> {
                        String text = act.text() == null ? "" : act.text();
                        Result result = report(
                                act.action(), client.readsBack() ? actor.perform(text) : actor.dispatch(text), refs);
                        return found == null || found.tree().cuts().isEmpty()
                                ? result
                                : result.omitting(Omission.unread(
                                        "it was the only match in the part of the tree that could be read", ""));
                    })
                    .aimedAt(() -> Optional.of(actor.program()));
        });
    }

    static Found onlyMatch(ElementReader reader, Selector selector, ScopeArguments within, Deadline deadline) {
        ElementRefs refs = reader.refs();
        TreeQuery query =
                within.query(true, refs, deadline.within(deadline.remaining().dividedBy(2)));
        Deadline patience = deadline.within(deadline.remaining().dividedBy(3)).within(APPEARING);
        Found found = reader.find(query, selector, patience.remaining(), deadline);
        List<Match> matches = found.matches();
        if (matches.isEmpty()) {
            String cuts =
                    TreeText.cuts(found.tree(), query).map(note -> " " + note).orElse("");
            String near = TreeText.nearMisses(selector, found, refs);
            throw new Failure(
                    Code.ELEMENT_NOT_FOUND,
                    "nothing matches in " + Texts.quote(found.tree().app(), 60) + cuts,
                    near.isEmpty() ? "see what is there with computer_observe" : "nearest are " + near);
        } else if (matches.size() > 1) {
            String lines = matches.stream()
                    .limit(MOST_CANDIDATES)
                    .map(match -> TreeText.line(match, refs))
                    .collect(Collectors.joining(" | "));
            throw new Failure(
                            Code.AMBIGUOUS_TARGET,
                            matches.size() + " elements match: " + lines,
                            "give one's ref, or narrow the selector with a role, [visible='true'] or :nth(n)")
                    .with("matches", matches.size());
        }
        return found;
    }

    private static Result report(ElementAction action, ElementActionResult outcome, ElementRefs refs) {
        Element element = outcome.element();
        String subject = refs.label(element);
        String done = outcome.way() == Way.NONE
                ? "Sent nothing to " + subject
                : action == ElementAction.CLICK ? "Clicked " + subject : "Sent " + action + " to " + subject;
        String how = switch (outcome.way()) {
            case POINTER -> action == ElementAction.CLICK ? "" : " as a pointer click, since it lacks that action";
            case KEYS -> " as key presses, since it lacks that action";
            case NONE, ACCESSIBILITY -> "";
        };
        String check = (outcome.verified() ? "; verified" : "; not verified")
                + (outcome.remark().isEmpty() ? "" : ": " + outcome.remark());
        return Result.of(done + how + check + ".")
                .withValue(outcome)
                .with(FindTool.facts(element, refs))
                .with("verified", outcome.verified())
                .with("method", outcome.way().name().toLowerCase(Locale.ROOT));
    }
}
