package dev.deskhand.desktop.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.SendTracker;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.element.ElementAction;
import dev.deskhand.desktop.element.ElementActionResult;
import dev.deskhand.desktop.element.ElementActor;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.element.MenuWalk;
import dev.deskhand.desktop.element.OnlyMatch;
import dev.deskhand.desktop.element.OpenedWindowWait;
import dev.deskhand.desktop.element.PhraseSelection;
import dev.deskhand.desktop.element.PointerPress;
import dev.deskhand.desktop.element.SheetNavigation;
import dev.deskhand.desktop.selector.Selector;
import dev.deskhand.ui.tree.Element;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code computer_act}: one action to one element, with an honest account of what could be read back. */
record ActTool(DesktopCalls calls) {
    Tool<?> tool() {
        return DesktopTraits.ELEMENT.tool(
                "computer_act",
                Tool.Effect.CHANGES,
                "Work one element, by ref or selector, and read the effect back. menu returns the dialog that it opens.",
                ActArguments.class,
                this::act);
    }

    private Result act(ActArguments act, Call call) {
        Selector selector = act.selector() == null ? null : Selector.parse(act.selector());
        PointerPress press = SendTracker.sendingNothing(act::press);
        return calls.act(act.acting(), call, (session, deadline) -> {
            DesktopClientOptions client = DesktopClientOptions.of(call);
            ElementReader reader = client.reader(session);
            OnlyMatch match = selector == null ? null : OnlyMatch.of(reader, selector, act.within(), deadline);
            String ref = match == null ? act.ref() : reader.refs().of(match.element());
            String id = ref == null ? null : reader.refs().resolve(ref).id();
            PlannedCall plan = new Planning(act, press, client, reader, deadline).of(id);
            return match == null || match.whole()
                    ? plan
                    : new PlannedCall(
                            plan.description(),
                            plan.validate(),
                            () -> plan.run()
                                    .get()
                                    .omitting(Omission.unread(
                                            "it was the only match in the part of the tree that could be read", "")),
                            plan.aim());
        });
    }

    private record Planning(
            ActArguments act,
            PointerPress press,
            DesktopClientOptions client,
            ElementReader reader,
            Deadline deadline) {
        /** {@code id} is null if the call names no element. */
        PlannedCall of(@Nullable String id) {
            if (act.action() == ElementAction.MENU) {
                return menu(id, requireNonNull(act.path()));
            } else if (act.range() != null) {
                var cells = new SheetNavigation(reader, around(id), act.range(), deadline);
                String text = act.text();
                return planned(
                        act.action() + " " + cells.range(),
                        cells.program(),
                        () -> replies()
                                .cells(act.action(), cells.range(), text == null ? cells.select() : cells.enter(text)));
            } else if (act.action() == ElementAction.SELECT_TEXT) {
                ElementScope scope = id == null ? around(null) : new ElementScope.Under(id);
                var phrase = new PhraseSelection(reader, scope, requireNonNull(act.text()), act.occurrence(), deadline);
                return planned(
                        "select text in " + phrase.label(),
                        phrase.program(),
                        () -> replies().of(act.action(), phrase.perform()));
            }
            var actor = new ElementActor(reader, requireNonNull(id), act.action(), client.fallback(), deadline);
            return planned(
                    act.action() + " " + actor.label(),
                    actor.program(),
                    () -> replies().of(act.action(), work(actor)));
        }

        private ElementActionResult work(ElementActor actor) {
            String text = act.text() == null ? "" : act.text();
            if (!client.readsBack()) {
                return actor.dispatch(text);
            }
            return act.action() == ElementAction.CLICK
                    ? actor.click(press)
                    : act.add() ? actor.addToSelection() : actor.perform(text);
        }

        private PlannedCall menu(@Nullable String id, List<String> path) {
            var walk = new MenuWalk(reader, path, deadline);
            ElementScope program = around(id);
            Element first = id == null ? walk.start(program) : null;
            return planned("choose " + Texts.quote(String.join(" > ", path), 200), program, () -> {
                var opening = new OpenedWindowWait(reader, deadline);
                ElementActionResult chosen = first != null ? walk.from(first) : walk.at(requireNonNull(id));
                return replies().menu(path, chosen, opening.after(chosen.element(), program));
            });
        }

        /** The window of the element, or else the call's scope. */
        private ElementScope around(@Nullable String id) {
            if (id == null) {
                return act.within().scope(reader.refs());
            }
            ElementTree tree =
                    reader.read(TreeQuery.of(new ElementScope.Under(id)).limitedTo(1, 1), deadline);
            return tree.window() == null ? new ElementScope.Foreground() : new ElementScope.InWindow(tree.window());
        }

        private ActReplies replies() {
            return new ActReplies(reader, deadline);
        }

        private static PlannedCall planned(String description, ElementScope program, Supplier<Result> run) {
            return PlannedCall.of(description, run).aimedAt(() -> Optional.of(program));
        }
    }
}
