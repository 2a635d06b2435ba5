package dev.deskhand.lsp.tools;

import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.workspace.FileProblem;
import dev.deskhand.lsp.workspace.LspCall;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.Diagnostic;

/** Prints the problems that are as bad as a caller asked for. */
record ProblemText(LspCall lsp, LspArguments.Severity level) {
    private static final int MAX_NAMED = 3;

    List<FileProblem> shown(List<FileProblem> all) {
        return all.stream()
                .filter(problem -> problem.severity().ordinal() <= level.ordinal())
                .toList();
    }

    /** Such as ", apart from 2 milder". */
    String milder(List<FileProblem> all) {
        int hidden = all.size() - shown(all).size();
        return hidden == 0 ? "" : ", apart from " + hidden + " milder";
    }

    /** One table, in which the files with the worst problems come first, each under its name if {@code named}. */
    String table(List<FileProblem> all, boolean named) {
        var byFile = new LinkedHashMap<Path, List<String>>();
        shown(all).stream()
                .sorted(Comparator.comparing(FileProblem::severity)
                        .thenComparing(FileProblem::file)
                        .thenComparing(problem -> problem.diagnostic().getRange(), LspRanges.BY_START))
                .forEach(problem -> byFile.computeIfAbsent(problem.file(), _ -> new ArrayList<>())
                        .add(row(problem)));
        return byFile.entrySet().stream()
                .map(file -> (named ? "\n" + lsp.name(file.getKey()) : "") + "\n" + String.join("\n", file.getValue()))
                .collect(Collectors.joining(
                        "",
                        byFile.isEmpty()
                                ? ""
                                : "\n" + AnswerText.header("Line", "Severity", "Message", "Source", "Text"),
                        ""));
    }

    /** A line for each cause. */
    String unchecked(Map<Path, String> causes) {
        var byCause = new LinkedHashMap<String, List<Path>>();
        causes.forEach((file, why) ->
                byCause.computeIfAbsent(why, _ -> new ArrayList<>()).add(file));
        return byCause.entrySet().stream()
                .map(cause -> "\nNot checked in full: " + some(cause.getValue()) + " (" + cause.getKey() + ").")
                .collect(Collectors.joining());
    }

    String some(List<Path> files) {
        return files.stream().limit(MAX_NAMED).map(lsp::name).collect(Collectors.joining(", "))
                + (files.size() > MAX_NAMED ? " and " + (files.size() - MAX_NAMED) + " more" : "");
    }

    private static String row(FileProblem problem) {
        Diagnostic diagnostic = problem.diagnostic();
        return AnswerText.row(
                LspRanges.show(diagnostic.getRange()),
                problem.severity(),
                problem.message(),
                Objects.toString(diagnostic.getSource(), "")
                        + (diagnostic.getCode() == null
                                ? ""
                                : " " + diagnostic.getCode().get()),
                problem.line());
    }
}
