package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.element.ElementAction;
import dev.deskhand.desktop.element.ElementActionResult;
import dev.deskhand.desktop.element.ElementActionResult.Way;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.element.TreeText;
import dev.deskhand.ui.outline.OutlineRow;
import dev.deskhand.ui.tree.ElementOutline;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words what came of a {@code computer_act}. */
record ActReplies(ElementReader reader, Deadline deadline) {
    private static final int DIALOG_CHARS = 6000;

    Result of(ElementAction action, ElementActionResult outcome) {
        String subject = reader.refs().label(outcome.element());
        String done = outcome.way() == Way.NONE
                ? "Sent nothing to " + subject
                : action == ElementAction.CLICK ? "Clicked " + subject : "Sent " + action + " to " + subject;
        String how = switch (outcome.way()) {
            case POINTER -> action == ElementAction.CLICK ? "" : " as a pointer click";
            case KEYS -> " as key presses";
            case NONE, ACCESSIBILITY -> "";
        };
        return withFacts(Result.of(done + how + check(outcome)), outcome);
    }

    Result cells(ElementAction action, String range, ElementActionResult outcome) {
        String done = action == ElementAction.SELECT ? "Selected " : "Typed into ";
        return withWay(Result.of(done + range + check(outcome)).with("range", range), outcome);
    }

    Result menu(List<String> path, ElementActionResult outcome, Optional<Window> opened) {
        String names = Stream.concat(
                        path.stream().limit(path.size() - 1L),
                        Stream.of(outcome.element().name()))
                .map(name -> Texts.quote(name, 60))
                .collect(Collectors.joining(" > "));
        String chose = "Chose " + names + (outcome.remark().isEmpty() ? "" : "; " + outcome.remark()) + ".";
        return withFacts(
                opened.map(window -> dialog(chose, window))
                        .orElseGet(() -> Result.of(chose + " No window has opened.")),
                outcome);
    }

    private Result dialog(String chose, Window window) {
        String opened = chose + " It opened window " + window.id();
        TreeQuery query = TreeQuery.of(new ElementScope.InWindow(window.id()))
                .noLongerThan(deadline.remaining().dividedBy(2));
        try {
            ElementTree tree = reader.readWhenReady(query, deadline);
            String outline = OutlineRow.print(ElementOutline.of(tree.root()).rows(reader.refs()::of));
            return Result.of(opened + ":\n" + TreeText.header(tree) + "\n" + Texts.cut(outline, DIALOG_CHARS))
                    .omitting(Optional.of(Omission.leftOut("the rest of the window", "computer_observe shows it"))
                            .filter(_ -> outline.length() > DIALOG_CHARS))
                    .omitting(TreeText.cuts(tree, query))
                    .with("window_id", window.id());
        } catch (Failure failure) {
            deadline.checkCancelled();
            return Result.of(opened + " " + Texts.quote(window.title(), 100) + ".")
                    .omitting(Omission.unread("its elements: " + failure.reason(), failure.nextStep()))
                    .with("window_id", window.id());
        }
    }

    private static String check(ElementActionResult outcome) {
        return (outcome.verified() ? "; verified" : "; not verified")
                + (outcome.remark().isEmpty() ? "" : ": " + outcome.remark()) + ".";
    }

    private Result withFacts(Result result, ElementActionResult outcome) {
        return withWay(result.withValue(outcome).with(FindTool.facts(outcome.element(), reader.refs())), outcome);
    }

    private static Result withWay(Result result, ElementActionResult outcome) {
        return result.with("verified", outcome.verified())
                .with("method", outcome.way().name().toLowerCase(Locale.ROOT));
    }
}
