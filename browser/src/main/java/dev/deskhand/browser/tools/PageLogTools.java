package dev.deskhand.browser.tools;

import static dev.deskhand.browser.tools.PageTraits.READ;
import static dev.deskhand.core.tool.Tool.Effect.READS;

import dev.deskhand.browser.engine.NetworkExchange;
import dev.deskhand.browser.engine.TabEvent.Logged;
import dev.deskhand.browser.policy.CredentialMask;
import dev.deskhand.browser.policy.SecretMask;
import dev.deskhand.browser.session.BrowserDownloads;
import dev.deskhand.browser.session.BrowserDownloads.Download;
import dev.deskhand.browser.session.PageLog;
import dev.deskhand.browser.session.RequestLine;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The tools that read what a page logged, requested and downloaded. They ask nothing of the page itself. */
record PageLogTools(PageCalls calls) {
    private static final int LINE_CHARS = 500;

    record Console(
            @Arg(max = 40) @Nullable String page,

            @Arg(value = "Like error, warning, pageerror or dialog", max = 40) @Nullable
            String level,

            @Arg(orElse = "100", min = 1, max = 1000) int limit,

            @Arg(value = "Also what was shown before", orElse = "false")
            boolean all,

            @Arg(orElse = "true") boolean clear) {}

    record Network(
            @Arg(value = "Show this request's headers, bodies and timing", min = 1) @Nullable
            Long id,

            @Arg(max = 40) @Nullable String page,

            @Arg(value = "Part of the URL or resource type", max = 500) @Nullable
            String filter,

            @Arg(max = 20) @Nullable String method,
            @Arg(min = 100, max = 599) @Nullable Integer status,
            @Arg(orElse = "false") boolean failedOnly,
            @Arg(orElse = "100", min = 1, max = 1000) int limit,

            @Arg(value = "Also what was shown before", orElse = "false")
            boolean all,

            @Arg(orElse = "true") boolean clear,

            @Arg(value = "With id", orElse = "8000", min = 1, max = 200_000)
            int maxChars,

            @Arg(value = "With id", orElse = "0", min = 0) int offset) {}

    record Saved(
            @Arg(max = 40) @Nullable String page,
            @Arg(orElse = "false") boolean clear) {}

    List<Tool<?>> tools() {
        return List.of(
                READ.tool(
                        "browse_console",
                        READS,
                        "Console messages and page errors not shown yet.",
                        Console.class,
                        this::console),
                READ.tool(
                        "browse_network",
                        READS,
                        "Requests not shown yet, a line each, or one in full. Credentials are masked.",
                        Network.class,
                        this::network),
                READ.tool("browse_downloads", READS, "Files that the page downloaded.", Saved.class, this::downloads));
    }

    private Result console(Console asked, Call call) {
        SecretMask mask = calls.session(call).mask();
        String level = asked.level == null
                ? "all"
                : asked.level.toLowerCase(Locale.ROOT).replaceFirst("^warn$", "warning");
        var listing = new LogListing<>(
                calls.page(asked.page, call).console(),
                logged -> level.equals("all") || logged.level().equals(level),
                asked.all);
        var credentials = new CredentialMask(mask);
        Function<Logged, String> wording =
                logged -> logged.level() + ": " + Texts.cut(credentials.refusal(logged.text()), LINE_CHARS)
                        + (logged.url().isEmpty() ? "" : " (" + Texts.cut(credentials.text(logged.url()), 200) + ")");
        return listing.reply(level.equals("all") ? "" : level, asked.limit, asked.clear, wording)
                .with("levels", listing.tally(Logged::level));
    }

    private Result network(Network asked, Call call) {
        SecretMask mask = calls.session(call).mask();
        PageLog<NetworkExchange> log = calls.page(asked.page, call).network();
        Long id = asked.id;
        if (id != null) {
            return new RequestReport(request(log, id), mask, asked.all)
                    .reply(id, asked.offset, asked.maxChars, call.deadline());
        }
        String part = Objects.requireNonNullElse(asked.filter, "").toLowerCase(Locale.ROOT);
        Predicate<NetworkExchange> wanted = one -> (asked.method == null || asked.method.equalsIgnoreCase(one.method()))
                && (asked.status == null || asked.status.equals(one.outcome().status()))
                && (!asked.failedOnly || one.outcome().failed())
                && (one.type().contains(part)
                        || RequestLine.url(one, mask).toLowerCase(Locale.ROOT).contains(part));
        String filter = part
                + Objects.toString(asked.method, "")
                + Objects.toString(asked.status, "")
                + (asked.failedOnly ? " failed" : "");
        var listing = new LogListing<>(log, wanted, asked.all);
        return listing.reply(filter, asked.limit, asked.clear, one -> RequestLine.withAnswer(one, mask))
                .with(
                        "failed",
                        listing.matched().stream()
                                .filter(one -> one.outcome().failed())
                                .count())
                .with("methods", listing.tally(NetworkExchange::method));
    }

    private static NetworkExchange request(PageLog<NetworkExchange> log, long id) {
        return log.entry(id)
                .map(PageLog.Entry::value)
                .orElseThrow(() -> Failure.invalid(
                        id > log.read().cursor()
                                ? "this page has made no request " + id
                                : "request " + id + " was dropped, since the log keeps the latest " + log.capacity(),
                        "list the requests with all: true, and name the page if it is not the active one"));
    }

    private Result downloads(Saved asked, Call call) {
        BrowserDownloads downloads = calls.page(asked.page, call).group().downloads();
        PageLog.Reading<Download> reading = downloads.log().read();
        if (asked.clear) {
            downloads.log().markShown(reading, reading.entries());
        }
        var lines = new StringJoiner("\n").setEmptyValue("No downloads.");
        List<Download> ended = reading.entries().stream()
                .filter(entry -> !entry.shown())
                .map(PageLog.Entry::value)
                .toList();
        ended.forEach(download -> lines.add("#" + download.seq() + " " + download.line()));
        downloads.unfinished().forEach(name -> lines.add("Still downloading " + Texts.quote(name) + "."));
        Path folder = calls.session(call).outputs().folder(call.caller().workspace(), BrowserDownloads.AREA);
        return Result.of(lines.toString())
                .with("downloads", ended)
                .with("count", ended.size())
                .with("cursor", reading.cursor())
                .with("cleared", asked.clear)
                .with("directory", folder.toString());
    }
}
