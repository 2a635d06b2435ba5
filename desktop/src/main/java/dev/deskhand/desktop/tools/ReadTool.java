package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.content.ContentSource;
import dev.deskhand.desktop.content.ScreenText;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.element.OnlyMatch;
import dev.deskhand.desktop.element.ScopeArguments;
import dev.deskhand.desktop.screenshot.CaptureTarget;
import dev.deskhand.desktop.selector.Selector;
import dev.deskhand.ui.reading.ContentRequest;
import dev.deskhand.ui.tree.CellRange;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code computer_read}: the whole text of a document, field or terminal, or a table by rows. */
record ReadTool(DesktopCalls calls, ScreenText screenText) {
    record Read(
            @Arg(min = 0, max = 100) @Nullable String ref,
            @Arg(min = 0) @Nullable String selector,
            @Inline ScopeArguments within,

            @Arg("Recognise the text in this screen area") ScreenTools.@Nullable Area region,

            @Arg(value = "Cells, like A1:F300", min = 1, max = 40) @Nullable
            String range,

            @Arg(value = "Only lines or rows with this text", min = 1, max = 1000) @Nullable
            String search,

            @Arg(min = 0, orElse = "0") int offset,

            @Arg(min = 1, max = 2_000_000, orElse = "" + TextExcerpt.DEFAULT_CHARS)
            int maxChars,

            @Arg(min = 1, max = 600_000, orElse = "60000") int timeoutMs,
            @Arg(min = 0, max = 100) @Nullable String sessionId,
            @Arg(orElse = "false") boolean dryRun) {
        Read {
            if (Stream.of(ref, selector, region).filter(Objects::nonNull).count() > 1) {
                throw Failure.invalid("ref, selector and region each say what to read", "give at most one");
            } else if (search != null && search.isBlank()) {
                throw Failure.invalid("search holds only white space", "give some words, or leave it out");
            }
        }
    }

    Tool<?> tool() {
        return DesktopTraits.READ.tool(
                "computer_read",
                Tool.Effect.READS,
                "Read a whole document, field, terminal or table, off screen too, and its selection."
                        + " Default: the window's main content; if it exposes none, text recognised from its pixels.",
                Read.class,
                this::read);
    }

    private Result read(Read read, Call call) {
        Selector selector = read.selector() == null ? null : Selector.parse(read.selector());
        var request = new ContentRequest(
                read.range() == null ? null : CellRange.parse(read.range()),
                read.search(),
                read.offset(),
                read.maxChars());
        var common = new SessionArguments(read.sessionId(), new LimitArguments(read.dryRun(), read.timeoutMs()));
        return calls.read(common, call, "read the content", (session, deadline) -> {
            if (read.region() != null) {
                var region = new CaptureTarget.Region(read.region().rounded());
                return ScreenText.reply(screenText.read(session, region, deadline), request);
            }
            ElementReader reader = DesktopClientOptions.of(call).reader(session);
            return new ContentSource(session, reader, screenText, request, deadline)
                    .read(idOf(read, selector, reader, deadline), read.within());
        });
    }

    private static @Nullable String idOf(
            Read read, @Nullable Selector selector, ElementReader reader, Deadline deadline) {
        if (selector != null) {
            return OnlyMatch.of(reader, selector, read.within(), deadline)
                    .element()
                    .id();
        }
        String ref = read.ref() != null ? read.ref() : read.within().rootRef();
        return ref == null ? null : reader.refs().resolve(ref).id();
    }
}
