package dev.deskhand.agent.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The simple commands in a line of shell, each as its words without quotes, joined by spaces.
 *
 * @param written those that stand in it, in lists, pipelines and substitutions
 * @param implied what they may run in turn, as {@code sudo rm x} runs {@code rm x}
 * @param complete false if a program's name is computed, or the nesting is too deep to follow
 */
record ShellCommands(List<String> written, List<String> implied, boolean complete) {
    private static final int MAX_DEPTH = 20;
    private static final int MAX_WRAPPER_WORDS = 32;

    private static final Set<String> KEYWORDS =
            Set.of("if", "then", "else", "elif", "fi", "while", "until", "do", "done", "esac", "!", "{", "}");

    private static final Set<String> SHELLS =
            Set.of("sh", "bash", "dash", "zsh", "ksh", "fish", "eval", "su", "watch", "pwsh", "powershell", "cmd");

    private static final Set<String> WRAPPERS = Set.of(
            "sudo",
            "doas",
            "env",
            "command",
            "builtin",
            "exec",
            "nohup",
            "nice",
            "time",
            "timeout",
            "xargs",
            "setsid",
            "stdbuf",
            "find",
            "busybox",
            "flock",
            "npx",
            "function");

    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)\\w++\\+?=.*");
    private static final Pattern REDIRECTION = Pattern.compile("(?s)\\d*+[<>&]++(.*)");

    static ShellCommands in(String script) {
        var found = new Findings();
        new Scanner(script, found, 0).commandsUntil(Scanner.END);
        return new ShellCommands(found.written, found.implied, found.complete);
    }

    private static final class Findings {
        final List<String> written = new ArrayList<>();
        final List<String> implied = new ArrayList<>();
        boolean complete = true;
    }

    /** A here-document whose text begins on the next line. */
    private record PendingText(String delimiter, boolean expands, boolean runs) {}

    private static final class Scanner {
        static final int END = -1;

        private final String text;
        private final Findings found;
        private final List<PendingText> pending = new ArrayList<>();
        private int depth;
        private int at;

        Scanner(String text, Findings found, int depth) {
            this.text = text;
            this.found = found;
            this.depth = depth;
        }

        void commandsUntil(int closer) {
            if (++depth > MAX_DEPTH) {
                found.complete = false;
                at = text.length();
            }
            var words = new ArrayList<String>();
            while (at < text.length() && text.charAt(at) != closer) {
                char next = text.charAt(at);
                if (next == '#') {
                    at = endOfLine();
                } else if (text.startsWith("<<", at) && !text.startsWith("<<<", at)) {
                    announceText(words, closer);
                } else if (endsCommand()) {
                    at++;
                    record(words);
                    if (next == '(') {
                        commandsUntil(')');
                    } else if (next == '\n') {
                        readPendingTexts();
                    }
                } else if (Character.isWhitespace(next)) {
                    at++;
                } else if (text.startsWith("\\\n", at)) {
                    at += 2;
                } else {
                    words.add(word(closer));
                }
            }
            at++;
            depth--;
            record(words);
        }

        /** An {@code &} beside an angle bracket belongs to a redirection. */
        private boolean endsCommand() {
            char next = text.charAt(at);
            return next == '&'
                    ? !text.startsWith("&>", at) && !text.startsWith(">", at - 1) && !text.startsWith("<", at - 1)
                    : ";|()\n".indexOf(next) >= 0;
        }

        private String word(int closer) {
            var word = new StringBuilder();
            int start = at;
            boolean quoted = false;
            while (at < text.length()) {
                char next = text.charAt(at);
                boolean redirects =
                        "<>".indexOf(next) >= 0 && !text.substring(start, at).matches("\\d*+[<>&]*+");
                if (!quoted && (next == closer || Character.isWhitespace(next) || endsCommand() || redirects)) {
                    break;
                } else if (next == '\'' && !quoted) {
                    int end = text.indexOf('\'', at + 1);
                    word.append(text, at + 1, end < 0 ? text.length() : end);
                    at = end < 0 ? text.length() : end + 1;
                } else if (next == '"') {
                    quoted = !quoted;
                    at++;
                } else {
                    expand(word);
                }
            }
            return word.toString();
        }

        /** Takes one character, one escape or one substitution. */
        private void expand(StringBuilder word) {
            char next = text.charAt(at++);
            if (next == '\\' && at < text.length()) {
                char escaped = text.charAt(at++);
                word.append(escaped == '\n' ? "" : escaped);
            } else if (next == '`' || (next == '$' && text.startsWith("(", at))) {
                boolean arithmetic = text.startsWith("((", at) && text.indexOf("))", at) > 0;
                String sum = arithmetic ? text.substring(at + 2, text.indexOf("))", at)) : "(";
                if (sum.contains("(") || sum.contains(")") || sum.contains("`")) {
                    at += next == '$' ? 1 : 0;
                    commandsUntil(next == '$' ? ')' : '`');
                } else {
                    at += sum.length() + 4;
                }
                word.append("$()");
            } else {
                word.append(next);
            }
        }

        private void announceText(List<String> words, int closer) {
            at += text.startsWith("<<-", at) ? 3 : 2;
            while (text.startsWith(" ", at)) {
                at++;
            }
            int start = at;
            String delimiter = word(closer);
            boolean plain = at <= text.length() && text.substring(start, at).equals(delimiter);
            boolean runs = words.stream().map(Scanner::programOf).anyMatch(SHELLS::contains);
            pending.add(new PendingText(delimiter, plain, runs));
        }

        private void readPendingTexts() {
            for (PendingText document : pending) {
                int start = Math.min(at, text.length());
                int end = start;
                while (at < text.length()) {
                    String line = text.substring(at, endOfLine());
                    at += line.length() + 1;
                    if (line.strip().equals(document.delimiter())) {
                        break;
                    }
                    end = at - 1;
                }
                var inner = new Scanner(text.substring(start, end), found, depth);
                if (document.runs()) {
                    inner.commandsUntil(END);
                }
                while (document.expands() && inner.at < inner.text.length()) {
                    inner.expand(new StringBuilder());
                }
            }
            pending.clear();
        }

        private int endOfLine() {
            int end = text.indexOf('\n', at);
            return end < 0 ? text.length() : end;
        }

        /** Empties the list. */
        private void record(List<String> words) {
            List<String> command = words.stream().dropWhile(KEYWORDS::contains).toList();
            words.clear();
            if (!command.isEmpty()) {
                found.written.add(String.join(" ", command));
                imply(command);
            }
        }

        private void imply(List<String> command) {
            int first = 0;
            while (first < command.size()) {
                var redirection = REDIRECTION.matcher(command.get(first));
                if (redirection.matches()) {
                    first += redirection.group(1).isEmpty() ? 2 : 1;
                } else if (ASSIGNMENT.matcher(command.get(first)).matches()) {
                    first++;
                } else {
                    break;
                }
            }
            if (first < command.size()) {
                String program = programOf(command.get(first));
                found.complete &= !program.contains("$");
                int last = WRAPPERS.contains(program) ? first + MAX_WRAPPER_WORDS : first;
                for (int start = first; start <= last && start < command.size(); start++) {
                    implyFrom(command.subList(start, command.size()));
                }
            }
        }

        private void implyFrom(List<String> command) {
            String program = programOf(command.getFirst());
            List<String> arguments = command.subList(1, command.size());
            found.implied.add((program + " " + String.join(" ", arguments)).strip());
            if (SHELLS.contains(program)) {
                var inner = new Findings();
                List<String> script = arguments.stream()
                        .dropWhile(word -> word.matches("-.*|/[a-zA-Z]|<<<"))
                        .toList();
                new Scanner(String.join(" ", script), inner, depth + MAX_DEPTH / 4).commandsUntil(END);
                found.implied.addAll(inner.implied);
                found.complete &= inner.complete;
            }
        }

        private static String programOf(String word) {
            return word.substring(word.lastIndexOf('/') + 1);
        }
    }
}
