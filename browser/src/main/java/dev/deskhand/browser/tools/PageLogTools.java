package dev.deskhand.browser.tools;

import static dev.deskhand.browser.tools.PageTraits.READ;
import static dev.deskhand.core.tool.Tool.Effect.READS;

import dev.deskhand.browser.engine.TabEvent.Logged;
import dev.deskhand.browser.engine.TabEvent.Traffic;
import dev.deskhand.browser.policy.SecretMask;
import dev.deskhand.browser.session.BrowserDownloads;
import dev.deskhand.browser.session.BrowserDownloads.Download;
import dev.deskhand.browser.session.PageLog;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tools that read what a page logged, requested and downloaded. They ask nothing of the page itself. */
record PageLogTools(PageCalls calls) {
    private static final int LINE_CHARS = 500;

    record Console(
            @Arg(max = 40) @Nullable String page,

            @Arg(value = "Like error, warning, pageerror or dialog", max = 40) @Nullable
            String level,

            @Arg(orElse = "100", min = 1, max = 1000) int limit,
            @Arg(orElse = "true") boolean clear) {}

    record Network(
            @Arg(max = 40) @Nullable String page,

            @Arg(value = "Part of the URL or resource type", max = 500) @Nullable
            String filter,

            @Arg(max = 20) @Nullable String method,
            @Arg(min = 100, max = 599) @Nullable Integer status,
            @Arg(orElse = "false") boolean failedOnly,
            @Arg(orElse = "100", min = 1, max = 1000) int limit,
            @Arg(orElse = "true") boolean clear) {}

    record Saved(
            @Arg(max = 40) @Nullable String page,
            @Arg(orElse = "false") boolean clear) {}

    List<Tool<?>> tools() {
        return List.of(
                READ.tool(
                        "browse_console",
                        READS,
                        "Console messages and page errors since the last read.",
                        Console.class,
                        this::console),
                READ.tool(
                        "browse_network",
                        READS,
                        "Requests and responses since the last read.",
                        Network.class,
                        this::network),
                READ.tool("browse_downloads", READS, "Files that the page downloaded.", Saved.class, this::downloads));
    }

    private Result console(Console asked, Call call) {
        SecretMask mask = calls.session(call).mask();
        String level = asked.level == null
                ? "all"
                : asked.level.toLowerCase(Locale.ROOT).replaceFirst("^warn$", "warning");
        PageLog.Reading<Logged> reading = calls.page(asked.page, call).console().read(asked.clear);
        var matched =
                reading.matching(logged -> level.equals("all") || logged.level().equals(level));
        Function<Logged, String> wording = logged -> logged.level() + ": " + mask.cut(logged.text(), LINE_CHARS)
                + (logged.url().isEmpty() ? "" : " (" + mask.cut(logged.url(), 200) + ")");
        return listing(reading, matched, asked.limit, wording)
                .with("cleared", asked.clear)
                .with("levels", tally(matched, Logged::level));
    }

    private Result network(Network asked, Call call) {
        SecretMask mask = calls.session(call).mask();
        String filter = Objects.requireNonNullElse(asked.filter, "").toLowerCase(Locale.ROOT);
        PageLog.Reading<Traffic> reading =
                calls.page(asked.page, call).network().read(asked.clear);
        Predicate<Traffic> wanted = one -> (one.type().contains(filter)
                        || mask.apply(one.url()).toLowerCase(Locale.ROOT).contains(filter))
                && (asked.method == null || asked.method.equalsIgnoreCase(one.method()))
                && (asked.status == null || asked.status.equals(one.status()))
                && (!asked.failedOnly || failed(one));
        var matched = reading.matching(wanted);
        Function<Traffic, String> wording =
                one -> one.method() + " " + (one.error() != null ? "FAILED" : Objects.toString(one.status(), "-")) + " "
                        + mask.cut(one.url(), LINE_CHARS) + " [" + one.type() + "]"
                        + (one.error() == null ? "" : " " + one.error());
        long failures = matched.stream().filter(entry -> failed(entry.value())).count();
        return listing(reading, matched, asked.limit, wording)
                .with("cleared", asked.clear)
                .with("failed", failures)
                .with("methods", tally(matched, Traffic::method));
    }

    /** A redirect or a "not modified" is no failure. */
    private static boolean failed(Traffic traffic) {
        Integer status = traffic.status();
        return traffic.error() != null || (status != null && status >= 400);
    }

    /** The latest of the matches that fit the limit and the usual cap on a reply. */
    private static <T> Result listing(
            PageLog.Reading<T> reading, List<PageLog.Entry<T>> matched, int limit, Function<T, String> wording) {

        TextExcerpt latest = TextExcerpt.ofItems(
                matched.reversed().stream().limit(limit).toList(),
                "entries",
                entry -> Texts.oneLine("#" + entry.seq() + " " + wording.apply(entry.value())),
                0,
                TextExcerpt.DEFAULT_CHARS * Math.ceilDiv(limit, 100));
        List<String> lines = latest.body().lines().toList().reversed();
        var omissions = new ArrayList<Omission>();
        if (lines.size() < matched.size()) {
            omissions.add(new Omission(
                    Omission.Kind.TRUNCATED, "these are the latest " + lines.size() + " of " + matched.size(), ""));
        }
        if (reading.dropped() > 0) {
            omissions.add(Omission.unread(reading.dropped() + " older entries were dropped", ""));
        }
        String none = reading.entries().isEmpty()
                ? "Nothing new."
                : "None of " + reading.entries().size() + " new entries matches.";
        return Result.of(lines.isEmpty() ? none : Texts.UNTRUSTED + "\n" + String.join("\n", lines))
                .omitting(omissions)
                .with("count", lines.size())
                .with("matched", matched.size())
                .with("total", reading.entries().size())
                .with("cursor", reading.cursor());
    }

    private static <T> Map<String, Long> tally(List<PageLog.Entry<T>> entries, Function<T, String> kind) {
        return entries.stream()
                .map(PageLog.Entry::value)
                .collect(Collectors.groupingBy(kind, TreeMap::new, Collectors.counting()));
    }

    private Result downloads(Saved asked, Call call) {
        BrowserDownloads downloads = calls.page(asked.page, call).group().downloads();
        PageLog.Reading<Download> reading = downloads.log().read(asked.clear);
        var lines = new StringJoiner("\n").setEmptyValue("No downloads.");
        List<Download> ended =
                reading.entries().stream().map(PageLog.Entry::value).toList();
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
