package dev.deskhand.agent.continuation;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A user's message, split into the functions that it switches on and the rest. A marker starts a line: {@code |tidy|},
 * {@code |tidy:a,b|}, {@code |tidy depth=2|}, {@code |plan|tidy|}.
 */
record FunctionMarkers(List<Use> uses, String rest) {
    private static final Pattern NAME = Pattern.compile("([a-z][a-z0-9-]*+)(?::([^|]*+)|\\s++([^|=]++=[^|]*+))?");
    private static final Pattern PAIR = Pattern.compile("([\\w-]++)=(?:\"([^\"]*+)\"|(\\S*+))");
    private static final int LONGEST = 2000;

    /** One function, with its arguments by position or by name. */
    record Use(String name, List<String> positional, Map<String, String> named) {}

    /** A line that names none of the role's functions stays as it is: it may be a row of a table. */
    static FunctionMarkers in(String message, Predicate<String> known) {
        var uses = new ArrayList<Use>();
        var rest = new StringJoiner("\n");
        for (String line : message.split("\n", -1)) {
            var found = new ArrayList<Use>();
            int end = line.startsWith("|") ? read(line, found) : 0;
            found.removeIf(use -> !known.test(use.name()));
            uses.addAll(found);
            rest.add(found.isEmpty() ? line : line.substring(end).stripLeading());
        }
        return new FunctionMarkers(
                uses, uses.isEmpty() ? message : rest.toString().strip());
    }

    /** Returns where the markers end. */
    private static int read(String line, List<Use> found) {
        int start = 1;
        for (int bar = line.indexOf('|', start); bar > 0 && bar < LONGEST; bar = line.indexOf('|', start)) {
            Matcher use = NAME.matcher(line).region(start, bar);
            if (!use.matches()) {
                break;
            }
            var named = new HashMap<String, String>();
            PAIR.matcher(requireNonNullElse(use.group(3), ""))
                    .results()
                    .forEach(pair -> named.put(pair.group(1), requireNonNullElse(pair.group(2), pair.group(3))));
            List<String> positional = use.group(2) == null
                    ? List.of()
                    : Stream.of(use.group(2).split(",")).map(String::strip).toList();
            found.add(new Use(use.group(1), positional, named));
            start = bar + 1;
        }
        return start;
    }
}
