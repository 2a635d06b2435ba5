package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.server.CheckGap;
import dev.deskhand.lsp.server.FileCheck;
import dev.deskhand.lsp.workspace.ChangeCheck;
import dev.deskhand.lsp.workspace.ChangedFiles;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.FileProblem;
import dev.deskhand.lsp.workspace.LspCall;
import dev.deskhand.lsp.workspace.SecondServers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** {@code lsp_diagnostics}. It says "no diagnostics" only of text that a server has checked. */
final class DiagnosticAnswers {
    private final LspCall lsp;
    private final LspArguments.Problems args;
    private final ProblemText printer;
    private final Lazy<Deadline> budget;
    private final SecondServers second;

    private DiagnosticAnswers(LspCall lsp, LspArguments.Problems args) {
        this.lsp = lsp;
        this.args = args;
        printer = new ProblemText(lsp, args.severity());
        second = new SecondServers(lsp);
        Integer millis = args.patience().timeoutMs();
        budget = new Lazy<>(
                () -> lsp.deadline().within(millis == null ? lsp.timeouts().diagnostics() : Duration.ofMillis(millis)));
    }

    static Result answer(LspCall lsp, LspArguments.Problems args) {
        var answers = new DiagnosticAnswers(lsp, args);
        if (args.filePath() == null) {
            return args.changed() ? answers.ofChanges() : answers.ofAllInUse();
        } else if (args.changed()) {
            throw Failure.invalid("changed finds its files by itself", "leave out filePath or changed");
        }
        return answers.ofFile(args.filePath());
    }

    private Result ofFile(String filePath) {
        DocumentQuery query;
        try {
            query = lsp.open(filePath);
        } catch (Failure failure) {
            if (failure.code() != Code.NO_LANGUAGE_SERVER && failure.code() != Code.SERVER_FAILED) {
                throw failure;
            }
            throw new Failure(failure.code(), "diagnostics are unavailable: " + failure.reason(), failure.nextStep());
        }
        Path file = query.document().path();
        FileCheck check = query.check(budget.get());
        var problems = new ArrayList<>(FileProblem.of(file, query.text(), check.found()));
        var unchecked = new HashMap<Path, String>();
        problems.addAll(ofSecondServers(file, unchecked));
        int count = printer.shown(problems).size();
        String name = lsp.name(file) + printer.milder(problems);
        CheckGap gap = check.gap().orElse(null);
        boolean whole = gap == null || gap.extent() == CheckGap.Extent.DEFAULT_OPTIONS;
        String heading;
        if (count == 0 && gap != null && !whole) {
            heading = (gap.extent() == CheckGap.Extent.NOTHING
                            ? "Not checked: "
                            : "Not checked beyond its syntax, which is valid: ")
                    + lsp.name(file) + "; " + gap.why() + ".";
        } else {
            heading = counted(count, "diagnostic") + " in " + name + "." + (gap == null ? "" : " It was " + gap + ".");
        }
        return AnswerText.page(heading + printer.unchecked(unchecked) + printer.table(problems, false), args.page())
                .withOptional("count", whole || count > 0 ? count : null)
                .with("checked", whole);
    }

    private Result ofChanges() {
        ChangeCheck.Outcome outcome = new ChangeCheck(lsp, budget.get()).run();
        ChangedFiles changes = outcome.changes();
        int count = printer.shown(outcome.fresh()).size();
        requireWhole(count);
        String since = switch (changes.since()) {
            case LAST_QUESTION -> " since you last asked";
            case LAST_COMMIT -> " since the last commit";
            case FIRST_USE, NOTHING -> " since these tools were first used";
        };
        String what =
                changes.sources().isEmpty() ? "No source file changed" : "Changed: " + printer.some(changes.sources());
        String scope = changes.since() == ChangedFiles.Since.NOTHING
                ? "There is no earlier state to compare with, so the newest files were taken; the next call shows only what is new."
                : (changes.sources().isEmpty() ? what + since : what.replaceFirst(":", since + ":"))
                        + (changes.surroundings().isEmpty() ? "." : "; the configuration or a dependency changed.")
                        + (outcome.uncertain() ? " Some of these diagnostics may be older." : "");
        String noun = changes.since() == ChangedFiles.Since.NOTHING ? "diagnostic" : "new diagnostic";
        int checked = inFull(outcome.checked().keySet(), outcome.unchecked());
        String heading = checked == 0 && count == 0
                ? outcome.checked().isEmpty() ? "" : "Nothing was reported, but no file was checked in full. "
                : counted(count, noun) + " in the " + Texts.count(checked, "file") + " checked"
                        + printer.milder(outcome.fresh()) + ". ";
        List<FileProblem> older = printer.shown(outcome.older());
        String remaining = older.isEmpty()
                ? ""
                : "\nStill there: " + Texts.count(older.size(), "older diagnostic") + " in "
                        + printer.some(older.stream()
                                .map(FileProblem::file)
                                .distinct()
                                .sorted()
                                .toList()) + ".";
        return AnswerText.page(
                        heading
                                + scope
                                + remaining
                                + printer.unchecked(outcome.unchecked())
                                + printer.table(outcome.fresh(), true),
                        args.page())
                .with("count", count)
                .with("older", older.size());
    }

    /** The files used lately are checked again, since a stored result could predate a change on disk. */
    private Result ofAllInUse() {
        lsp.takeTurn();
        var recent = new LinkedHashSet<Path>();
        lsp.started()
                .forEach(spec ->
                        attempt(() -> recent.addAll(lsp.server(spec).documents().recent())));
        ChangeCheck.Outcome outcome = new ChangeCheck(lsp, budget.get()).run();
        var checked = new TreeMap<>(outcome.checked());
        var unchecked = new TreeMap<>(outcome.unchecked());
        outcome.older()
                .forEach(problem -> checked.computeIfAbsent(
                        problem.file(),
                        file -> outcome.older().stream()
                                .filter(other -> other.file().equals(file))
                                .toList()));
        recent.removeIf(Files::notExists);
        for (Path file : recent) {
            attempt(() -> {
                DocumentQuery query = lsp.open(file.toString());
                FileCheck check = query.check(budget.get());
                check.gap()
                        .filter(gap -> gap.extent() != CheckGap.Extent.DEFAULT_OPTIONS)
                        .ifPresent(gap -> unchecked.put(file, gap.why()));
                checked.put(
                        file,
                        Stream.concat(
                                        FileProblem.of(file, query.text(), check.found()).stream(),
                                        ofSecondServers(file, unchecked).stream())
                                .toList());
            });
        }
        List<FileProblem> problems =
                checked.values().stream().flatMap(List::stream).toList();
        int count = printer.shown(problems).size();
        requireWhole(count);
        int inFull = inFull(checked.keySet(), unchecked);
        if (inFull == 0 && count == 0) {
            throw new Failure(
                    Code.DIAGNOSTICS_UNAVAILABLE,
                    unchecked.isEmpty()
                            ? "diagnostics are unavailable, since no file has been used or changed yet"
                            : "no file was checked in full."
                                    + Texts.oneLine(printer.unchecked(unchecked))
                                            .replaceFirst("\\.$", ""),
                    "ask about one file with filePath");
        }
        String heading = counted(count, "diagnostic") + " in the " + Texts.count(inFull, "file")
                + " used or changed lately or using those (no other was checked)" + printer.milder(problems) + ".";
        return AnswerText.page(heading + printer.unchecked(unchecked) + printer.table(problems, true), args.page())
                .with("count", count);
    }

    private List<FileProblem> ofSecondServers(Path file, Map<Path, String> unchecked) {
        var problems = new ArrayList<FileProblem>();
        for (LanguageServerSpec spec : second.of(file, why -> unchecked.put(file, why))) {
            attempt(() -> {
                DocumentQuery query = lsp.open(spec, file);
                problems.addAll(FileProblem.of(
                        file, query.text(), query.check(budget.get()).found()));
            });
        }
        return problems;
    }

    /** With nothing to show, an answer that lacks a part would pass for a clean one. */
    private void requireWhole(int count) {
        if (count == 0 && !lsp.omissions().isEmpty()) {
            throw new Failure(
                    Code.DIAGNOSTICS_UNAVAILABLE,
                    "diagnostics are unavailable in part, and the rest has none to show: "
                            + Texts.cut(lsp.omitted(), 2000),
                    Texts.cut(lsp.omissions().getFirst().remedy(), 300));
        }
    }

    private static int inFull(Set<Path> checked, Map<Path, String> unchecked) {
        return (int)
                checked.stream().filter(file -> !unchecked.containsKey(file)).count();
    }

    private static String counted(int count, String noun) {
        return count == 0 ? "No " + noun + "s" : Texts.count(count, noun);
    }

    private void attempt(Runnable part) {
        try {
            part.run();
        } catch (Failure failure) {
            lsp.omit(failure);
        }
    }
}
