package dev.deskhand.drivers.linux.launch;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The main group of one {@code .desktop} file.
 *
 * @param id the file's name without its ending, with a dash for each folder below {@code applications}
 */
public record DesktopEntry(String id, Path file, Map<String, String> keys) {
    private static final Pattern ESCAPE = Pattern.compile("\\\\([sntr\\\\])");

    static DesktopEntry parse(String id, Path file, String text) {
        var keys = new HashMap<String, String>();
        boolean inMainGroup = false;
        for (String line : text.lines().map(String::strip).toList()) {
            int equals = line.indexOf('=');
            if (line.startsWith("[")) {
                inMainGroup = line.equals("[Desktop Entry]");
            } else if (inMainGroup && equals > 0 && !line.startsWith("#")) {
                keys.putIfAbsent(
                        line.substring(0, equals).strip(),
                        unescape(line.substring(equals + 1).strip()));
            }
        }
        return new DesktopEntry(id, file, keys);
    }

    /** The program and its arguments. */
    public List<String> command() {
        List<String> command = ExecLine.split(get("Exec"), get("Name"), get("Icon"), file.toString());
        if (command.isEmpty() || get("Exec").indexOf('\0') >= 0) {
            throw new Failure(
                    Code.LAUNCH_FAILED, "the Exec line of " + file + " is malformed", "correct or reinstall it");
        }
        if (is("Terminal")) {
            throw new Failure(
                    Code.LAUNCH_FAILED,
                    Texts.quote(get("Name")) + " has no window of its own",
                    "launch a terminal and start it there");
        }
        return command;
    }

    String shortId() {
        return id.substring(id.lastIndexOf('.') + 1);
    }

    String get(String key) {
        return keys.getOrDefault(key, "");
    }

    boolean is(String key) {
        return get(key).equals("true");
    }

    /** Whether this is its name in any language. */
    boolean isNamed(String name) {
        return keys.entrySet().stream()
                .anyMatch(key -> (key.getKey().equals("Name") || key.getKey().startsWith("Name["))
                        && key.getValue().equalsIgnoreCase(name));
    }

    private static String unescape(String value) {
        return value.indexOf('\\') < 0
                ? value
                : ESCAPE.matcher(value)
                        .replaceAll(escape -> Matcher.quoteReplacement(
                                String.valueOf(" \n\t\r\\".charAt("sntr\\".indexOf(escape.group(1))))));
    }
}
