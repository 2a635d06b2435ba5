package dev.deskhand.drivers.linux.launch;

import java.util.ArrayList;
import java.util.List;

/** Splits an entry's {@code Exec} value into arguments, for a launch with no files. No shell ever sees it. */
final class ExecLine {
    private ExecLine() {}

    /** Empty if a quote is left open. */
    static List<String> split(String exec, String name, String icon, String file) {
        var arguments = new ArrayList<String>();
        var word = new StringBuilder();
        boolean wasQuoted = false;
        char quote = 0;
        for (int at = 0; at <= exec.length(); at++) {
            char c = at < exec.length() ? exec.charAt(at) : ' ';
            if (quote == 0 && (c == ' ' || c == '\t' || c == '\n')) {
                if (!wasQuoted && word.toString().equals("%i")) {
                    arguments.addAll(icon.isEmpty() ? List.of() : List.of("--icon", icon));
                } else {
                    String expanded = expand(word.toString(), name, file);
                    if (!expanded.isEmpty() || (wasQuoted && word.isEmpty())) {
                        arguments.add(expanded);
                    }
                }
                word.setLength(0);
                wasQuoted = false;
            } else if (c == '\\' && at + 1 < exec.length() && escapes(quote, exec.charAt(at + 1))) {
                word.append(exec.charAt(++at));
            } else if (quote != 0 && c == quote) {
                quote = 0;
            } else if (quote == 0 && (c == '"' || c == '\'')) {
                // The specification has only double quotes, but desktops take single ones and entries use them.
                quote = c;
                wasQuoted = true;
            } else {
                word.append(c);
            }
        }
        return quote == 0 ? arguments : List.of();
    }

    private static boolean escapes(char quote, char next) {
        return quote == 0 || (quote == '"' && "\"`$\\".indexOf(next) >= 0);
    }

    private static String expand(String word, String name, String file) {
        var expanded = new StringBuilder();
        for (int at = 0; at < word.length(); at++) {
            if (word.charAt(at) != '%' || at + 1 == word.length()) {
                expanded.append(word.charAt(at));
            } else {
                expanded.append(
                        switch (word.charAt(++at)) {
                            case '%' -> "%";
                            case 'c' -> name;
                            case 'k' -> file;
                            default -> "";
                        });
            }
        }
        return expanded.toString();
    }
}
