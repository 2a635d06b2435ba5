package dev.deskhand.browser.tools;

import static dev.deskhand.browser.tools.PageTraits.READ;
import static dev.deskhand.core.tool.Tool.Effect.ADDS;
import static dev.deskhand.core.tool.Tool.Effect.READS;

import dev.deskhand.browser.page.PageCapturer;
import dev.deskhand.browser.page.PageContent;
import dev.deskhand.browser.page.PageOutline;
import dev.deskhand.browser.page.PageTarget;
import dev.deskhand.browser.page.RepeatedLandmarks;
import dev.deskhand.browser.page.RowRange;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.storage.NamedOutput;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.ui.imaging.EncodedPicture;
import dev.deskhand.ui.imaging.ImageFormat;
import dev.deskhand.ui.outline.OutlineRow;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The tools that show a page: as an outline, as text and as a picture. */
record PageReadingTools(PageCalls calls) {
    private static final int TIMEOUT_MS = 30_000;

    record Snapshot(
            @Arg(max = 40) @Nullable String page,

            @Arg(value = "Only inside this; CSS or ref", max = 2000) @Nullable
            String selector,

            @Arg(value = "Only lines with this text, in context", max = 1000) @Nullable
            String search,

            @Arg(value = "Long texts whole", orElse = "false")
            boolean full,

            @Arg(orElse = "20000", min = 1, max = 1_000_000) int maxChars,

            @Arg(value = "Continues a cut snapshot", orElse = "0", min = 0)
            int offset) {}

    enum Format {
        MARKDOWN,
        TEXT,
        HTML,
        LINKS,
        TABLE
    }

    record Read(
            @Arg(max = 40) @Nullable String page,
            @Arg(orElse = "markdown") Format format,

            @Arg(value = PageCalls.SELECTOR, max = 2000) @Nullable
            String selector,

            @Arg(value = "Of a table, like 101-150; scrolls a grid to them", max = 40) @Nullable
            String rows,

            @Arg(orElse = "20000", min = 1, max = 200_000) int maxChars,
            @Arg(orElse = "0", min = 0) int offset) {}

    enum Saved {
        PNG,
        JPEG,
        PDF
    }

    record Screenshot(
            @Arg(max = 40) @Nullable String page,

            @Arg(value = PageCalls.SELECTOR, max = 2000) @Nullable
            String selector,

            @Arg(orElse = "false") boolean fullPage,

            @Arg(value = "File, relative to the workspace", max = 1000) @Nullable
            String path,

            @Arg("Default png") @Nullable Saved format,

            @Arg(value = "Replace a file of the user's at path", orElse = "false")
            boolean overwrite,

            @Arg(value = "For jpeg", min = 0, max = 100) @Nullable
            Integer quality,

            @Arg(orElse = "30000", min = 1, max = 120_000) int timeoutMs) {}

    List<Tool<?>> tools() {
        return List.of(
                READ.tool(
                        "browse_snapshot",
                        READS,
                        "Outline of the page, frames included. Each control has a ref that lasts as long as it does.",
                        Snapshot.class,
                        this::snapshot),
                READ.tool("browse_read", READS, "Read the page's content.", Read.class, this::read),
                READ.tool(
                        "browse_screenshot",
                        ADDS,
                        "Picture of the viewport, one element or the whole page; or a PDF.",
                        Screenshot.class,
                        this::screenshot));
    }

    private Result snapshot(Snapshot asked, Call call) {
        PageTarget scope = PageTarget.selectorOrNull(asked.selector);
        return calls.on(asked.page, TIMEOUT_MS, call, access -> {
            PageOutline whole = PageOutline.of(
                    access,
                    scope,
                    asked.full || asked.search != null ? PageOutline.Detail.FULL : PageOutline.Detail.BRIEF);
            List<OutlineRow> rows = (asked.search == null ? whole : whole.search(asked.search)).rows();
            TextExcerpt listing = PageOutline.excerpt(rows, asked.offset, asked.maxChars);
            if (scope == null && asked.search == null && asked.offset == 0) {
                RepeatedLandmarks.shown(access.page(), rows, listing.end());
            }
            String more = listing.body().isEmpty()
                    ? "Raise max_chars"
                    : "Continue with offset=" + listing.end() + ", or narrow with search or selector";
            String none = asked.search != null
                    ? "No line holds that text."
                    : "No text or controls; browse_screenshot shows any picture.";
            return Result.of(PageReplies.heading(access))
                    .plus(rows.isEmpty() ? Result.of(none) : PageOutline.reply(listing, more))
                    .omitting(whole.cutIn(rows.subList(asked.offset, listing.end())))
                    .omitting(whole.omissions())
                    .with("ref_count", PageOutline.refsIn(rows))
                    .with("node_count", rows.size())
                    .with("truncated", listing.truncated())
                    .withOptional("next_offset", listing.truncated() ? listing.end() : null)
                    .with("chars", listing.body().length());
        });
    }

    private Result read(Read asked, Call call) {
        PageTarget scope = PageTarget.selectorOrNull(asked.selector);
        RowRange rows = asked.rows == null ? null : RowRange.parse(asked.rows);
        String format = (rows == null ? asked.format : Format.TABLE).name().toLowerCase(Locale.ROOT);
        return calls.on(asked.page, TIMEOUT_MS, call, access -> {
            PageContent content = PageContent.of(access, scope, format, rows);
            Result result =
                    excerpt(content.text(), asked.offset, asked.maxChars).with("format", format);
            return (content.text().isEmpty() ? result.withText("Nothing to show as " + format + ".") : result)
                    .omitting(content.omissions());
        });
    }

    /** A page's words, already masked, as a reply. */
    static Result excerpt(String content, int offset, int maxChars) {
        TextExcerpt excerpt = TextExcerpt.of(content, offset, maxChars);
        return Result.of(Texts.UNTRUSTED, excerpt).with("chars", excerpt.end() - offset);
    }

    private Result screenshot(Screenshot asked, Call call) {
        boolean pdfPath =
                asked.path != null && asked.path.toLowerCase(Locale.ROOT).endsWith(PdfExport.ENDING);
        if (asked.format == Saved.PDF || (asked.format == null && pdfPath)) {
            if (asked.selector != null || asked.quality != null) {
                throw Failure.invalid("a pdf is the whole page as it prints", "leave out selector and quality");
            }
            return calls.on(asked.page, asked.timeoutMs, call, new PdfExport(asked.path, asked.overwrite)::save);
        }
        ImageFormat format = asked.format != null
                ? ImageFormat.valueOf(asked.format.name())
                : asked.path == null ? ImageFormat.PNG : ImageFormat.ofFile(asked.path);
        if (asked.quality != null && format != ImageFormat.JPEG) {
            throw Failure.invalid("quality counts only for jpeg", "set format to jpeg, or leave it out");
        } else if (asked.selector != null && asked.fullPage) {
            throw Failure.invalid("selector and full_page name different areas", "give one");
        }
        Path workspace = call.caller().workspace();
        NamedOutput file =
                asked.path == null ? null : NamedOutput.at(workspace, asked.path, format.endings(), asked.overwrite);
        PageTarget element = PageTarget.selectorOrNull(asked.selector);
        return calls.on(asked.page, asked.timeoutMs, call, access -> {
            EncodedPicture taken = PageCapturer.take(access, element, asked.fullPage, format, asked.quality);
            OutputFolders outputs = access.session().outputs();
            Path saved = file == null
                    ? outputs.save(workspace, "browse", format.endings().getFirst(), taken.bytes())
                    : file.save(outputs, taken.bytes());
            EncodedPicture shown = PageCapturer.portable(access, taken);
            String shrunk = shown.size().equals(taken.size())
                    ? ""
                    : "\nShown shrunk to " + shown.size()
                            + "; to read it, scroll and capture the viewport, or give a selector.";
            return Result.of(shown.label() + "\nSaved " + taken.size() + " to " + saved + shrunk)
                    .with(shown.toImage())
                    .omitting(
                            element != null || asked.fullPage ? PageCapturer.outOfPicture(access, element) : List.of())
                    .with("path", saved.toString())
                    .with("bytes", taken.bytes().length)
                    .with("width", taken.size().width())
                    .with("height", taken.size().height())
                    .with("full_page", asked.fullPage);
        });
    }
}
