package dev.deskhand.browser.tools;

import dev.deskhand.browser.session.PageLog;
import dev.deskhand.browser.session.PageLog.Entry;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** One read of a log: the entries that match and have not been shown yet. It uses up only those that it shows. */
final class LogListing<T> {
    /** How many entries a new filter brings up again. */
    private static final int MOST_REPEATED = 10;

    private final PageLog<T> log;
    private final PageLog.Reading<T> reading;
    private final boolean all;
    private final List<Entry<T>> matched;
    private final List<Entry<T>> earlier;

    LogListing(PageLog<T> log, Predicate<T> wanted, boolean all) {
        this.log = log;
        this.all = all;
        reading = log.read();
        Map<Boolean, List<Entry<T>>> fresh =
                reading.matching(wanted).stream().collect(Collectors.partitioningBy(entry -> all || !entry.shown()));
        matched = fresh.getOrDefault(true, List.of());
        earlier = fresh.getOrDefault(false, List.of());
    }

    List<T> matched() {
        return matched.stream().map(Entry::value).toList();
    }

    Map<String, Long> tally(Function<T, String> kind) {
        return matched().stream().collect(Collectors.groupingBy(kind, TreeMap::new, Collectors.counting()));
    }

    /**
     * The latest of the matches that fit the limit and the usual cap on a reply.
     *
     * @param filter the filter in words; empty for none
     */
    Result reply(String filter, int limit, boolean markShown, Function<T, String> wording) {
        List<String> lines = latest(matched, limit, wording);
        boolean repeats = log.switchFilter(filter) && !filter.isEmpty();
        List<String> repeated = repeats ? latest(earlier, Math.min(limit, MOST_REPEATED), wording) : List.of();
        if (markShown) {
            log.markShown(reading, matched.subList(matched.size() - lines.size(), matched.size()));
        }
        long unread = reading.entries().stream()
                .filter(entry -> all || !entry.shown())
                .count();
        var text = new ArrayList<String>();
        if (lines.isEmpty()) {
            text.add(unread == 0 ? "Nothing new." : "None of " + unread + (all ? "" : " new") + " entries matches.");
        }
        if (!lines.isEmpty() || !repeated.isEmpty()) {
            text.add(Texts.UNTRUSTED);
        }
        text.addAll(lines);
        if (!repeated.isEmpty()) {
            text.add("Shown before:");
            text.addAll(repeated);
        }
        var omissions = new ArrayList<Omission>();
        if (lines.size() < matched.size()) {
            omissions.add(new Omission(
                    Omission.Kind.TRUNCATED,
                    "these are the latest " + lines.size() + " of " + matched.size(),
                    markShown && !all ? "read again for the rest" : "raise limit, or filter"));
        }
        if (earlier.size() > repeated.size() && (repeats || lines.isEmpty())) {
            omissions.add(Omission.leftOut(
                    (earlier.size() - repeated.size()) + " entries that were shown before", "give all: true"));
        }
        long dropped = all ? reading.cursor() - reading.entries().size() : reading.dropped();
        if (dropped > 0) {
            omissions.add(Omission.unread(
                    dropped + " older entries were dropped, since the log keeps the latest " + log.capacity(), ""));
        }
        return Result.of(String.join("\n", text))
                .omitting(omissions)
                .with("count", lines.size())
                .with("matched", matched.size())
                .with("total", unread)
                .with("cursor", reading.cursor())
                .with("cleared", markShown);
    }

    private static <T> List<String> latest(List<Entry<T>> entries, int limit, Function<T, String> wording) {
        TextExcerpt latest = TextExcerpt.ofItems(
                entries.reversed().stream().limit(limit).toList(),
                "entries",
                entry -> Texts.oneLine("#" + entry.seq() + " " + wording.apply(entry.value())),
                0,
                TextExcerpt.DEFAULT_CHARS * Math.ceilDiv(limit, 100));
        return latest.body().lines().toList().reversed();
    }
}
