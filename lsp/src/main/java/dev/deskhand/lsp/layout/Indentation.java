package dev.deskhand.lsp.layout;

import dev.deskhand.lsp.source.SourceText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.Position;

/** How code is indented, and the moving of code to another depth. */
public final class Indentation {
    private Indentation() {}

    /** The commonest step by which the text's lines go deeper; empty if none does. */
    public static Optional<String> stepIn(String text) {
        var steps = new TreeMap<String, Integer>();
        String before = "";
        for (String line : text.lines()
                .filter(line -> !line.isBlank() && !continuesComment(line))
                .toList()) {
            String now = of(line);
            if (now.length() > before.length() && now.startsWith(before)) {
                steps.merge(now.substring(before.length()), 1, Integer::sum);
            }
            before = now;
        }
        return steps.entrySet().stream()
                .filter(step -> step.getKey().matches("\t| {2,8}"))
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    static String of(String line) {
        return line.substring(0, line.length() - line.stripLeading().length());
    }

    /**
     * The code with its first line at {@code depth}, and the file's own step between levels. Lines inside a string stay as
     * they are, since their space is part of its value; those of a Python docstring move along.
     */
    static String move(String code, String extension, String depth, Optional<String> fileStep) {
        var text = new SourceText(code.stripTrailing().replaceFirst("^(\\h*\\R)+", ""));
        var scanner = new CodeScanner(text.content(), extension);
        var movable = new LinkedHashMap<Integer, String>();
        boolean docstring = false;
        for (int n = 0; n < text.lineCount(); n++) {
            int start = text.offset(new Position(n, 0));
            boolean inString = start > 0 && scanner.inString(start - 1);
            if (!inString) {
                docstring = extension.startsWith("py")
                        && text.line(n).matches("\\s*[rRuU]?(\"\"\"|''').*")
                        && scanner.code(0, start).endsWith(":");
            }
            if (!inString || docstring) {
                movable.put(n, text.line(n));
            }
        }
        List<String> lines =
                movable.values().stream().filter(line -> !line.isBlank()).toList();
        String base = baseOf(lines, depth);
        movable.replaceAll((_, line) -> line.startsWith(base) ? line.substring(base.length()) : line.stripLeading());
        UnaryOperator<String> restep = restepping(List.copyOf(movable.values()), fileStep);
        movable.replaceAll((_, line) -> line.isBlank() ? "" : depth + restep.apply(line));
        return IntStream.range(0, text.lineCount())
                .mapToObj(n -> movable.getOrDefault(n, text.line(n)))
                .collect(Collectors.joining("\n"));
    }

    /** The depth that the code was written for. Code that was copied from its first word on has lost only that line's. */
    private static String baseOf(List<String> lines, String depth) {
        if (lines.size() < 2 || !of(lines.getFirst()).isEmpty()) {
            return lines.isEmpty() ? "" : of(lines.getFirst());
        }
        List<String> rest = lines.subList(1, lines.size());
        boolean bodyAtDepth = lines.getFirst().stripTrailing().endsWith(":")
                && of(rest.getFirst()).equals(depth);
        return !bodyAtDepth && rest.stream().allMatch(line -> line.startsWith(depth)) ? depth : "";
    }

    /** Widths are changed only where no line is aligned with something in the line above. */
    private static UnaryOperator<String> restepping(List<String> lines, Optional<String> fileStep) {
        String step = stepIn(String.join("\n", lines)).orElse("");
        String wanted = fileStep.orElse(step);
        boolean regular = lines.stream()
                .allMatch(line -> line.isBlank()
                        || continuesComment(line)
                        || of(line).replace(step, "").isEmpty());
        if (step.isEmpty() || (!regular && step.charAt(0) == wanted.charAt(0))) {
            return UnaryOperator.identity();
        }
        return line -> of(line).replace(step, wanted) + line.stripLeading();
    }

    private static boolean continuesComment(String line) {
        return line.stripLeading().startsWith("*");
    }
}
