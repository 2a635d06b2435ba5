package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.element.FrontWindows;
import dev.deskhand.desktop.element.ScopeArguments;
import dev.deskhand.desktop.element.TreeText;
import dev.deskhand.desktop.element.UnexposedParts;
import dev.deskhand.desktop.screenshot.DesktopScreenshot;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.ui.outline.OutlineRow;
import dev.deskhand.ui.tree.ElementOutline;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** {@code computer_observe}: a program's elements as an outline, with a picture if asked. */
record ObserveTool(DesktopCalls calls, ScreenshotReplies screenshots) {
    private static final Set<Code> PICTURE_STILL_HELPS =
            EnumSet.of(Code.NO_TREE, Code.TIMEOUT, Code.NOT_SUPPORTED, Code.PERMISSION_DENIED);

    record Look(
            @Inline ScopeArguments within,

            @Arg(min = 1, max = 2_000_000, orElse = "" + TextExcerpt.DEFAULT_CHARS)
            int maxChars,

            @Arg(min = 0, orElse = "0") int offset,
            @Arg(orElse = "false") boolean includeOffscreen,
            @Arg(orElse = "false") boolean includeImage,

            @Arg(value = "Add an image with refs drawn on it", orElse = "false")
            boolean marks,

            @Inline SessionArguments common) {}

    Tool<?> tool() {
        return DesktopTraits.READ.tool(
                "computer_observe",
                Tool.Effect.READS,
                "Outline a program's controls and text, with refs for computer_act.",
                Look.class,
                this::observe);
    }

    private Result observe(Look look, Call call) {
        return calls.read(look.common(), call, (session, deadline) -> {
            ElementReader reader = DesktopClientOptions.of(call).reader(session);
            TreeQuery query = look.within().query(look.includeOffscreen(), reader.refs(), deadline);
            return PlannedCall.of("outline the elements", () -> outline(look, query, session, reader, deadline));
        });
    }

    private Result outline(
            Look look, TreeQuery query, DesktopSession session, ElementReader reader, Deadline deadline) {
        boolean pictured = look.includeImage() || look.marks();
        ElementTree tree;
        try {
            tree = reader.readWhenReady(query, deadline);
        } catch (Failure failure) {
            boolean bareDesktop =
                    failure.code() == Code.NO_SUCH_APP && query.scope() instanceof ElementScope.Foreground;
            if (!pictured || !(bareDesktop || PICTURE_STILL_HELPS.contains(failure.code()))) {
                throw failure;
            }
            return Result.of("")
                    .omitting(Omission.unread(
                            "no elements: " + failure.code().wireName() + ": " + failure.reason(), failure.nextStep()))
                    .with("tree_error", failure.code().wireName())
                    .plus(screenshots.besideReply(MarkedScreenshots.target(query.scope()), session, deadline));
        }
        FrontWindows front = FrontWindows.of(tree);
        ElementOutline outline = ElementOutline.of(front.tree().root());

        TextExcerpt page =
                TextExcerpt.of(OutlineRow.print(outline.rows(reader.refs()::of)), look.offset(), look.maxChars());
        Result result = Result.of(TreeText.header(tree), page)
                .omitting(front.omission())
                .omitting(TreeText.longTexts(outline.entries().stream().map(ElementOutline.Entry::element)))
                .omitting(UnexposedParts.in(front.tree()))
                .omitting(leftOut(tree, outline))
                .omitting(TreeText.cuts(tree, query))
                .with("app", tree.app())
                .with("pid", tree.pid())
                .with("count", outline.entries().size())
                .with("truncated", page.truncated() || !tree.cuts().isEmpty())
                .withValue(tree);
        if (!pictured) {
            return result;
        }
        List<ElementOutline.Entry> marked = look.marks() ? outline.entries() : List.of();
        DesktopScreenshot shot =
                new MarkedScreenshots(screenshots.capturer(), session, deadline).of(query.scope(), tree, marked);
        return result.plus(ScreenshotReplies.namingCovers(
                screenshots.besideReply(shot, session), shot.captured().target(), session, deadline));
    }

    private static Optional<Omission> leftOut(ElementTree tree, ElementOutline outline) {
        var parts = new StringJoiner(", ");
        if (tree.offscreen() > 0) {
            parts.add(tree.offscreen() + " off screen (include_offscreen lists them)");
        }
        if (outline.folded() > 0) {
            parts.add(outline.folded() + " empty or repeated");
        }
        return parts.length() == 0 ? Optional.empty() : Optional.of(Omission.leftOut(parts.toString(), ""));
    }
}
