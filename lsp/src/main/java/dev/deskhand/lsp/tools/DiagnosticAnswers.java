package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.server.LanguageServerProcess;
import dev.deskhand.lsp.server.OpenDocument;
import dev.deskhand.lsp.server.ServerReadiness;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.LspCall;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;

/** {@code lsp_diagnostics}. It says "no diagnostics" only of text that a server has checked. */
final class DiagnosticAnswers {
    private final LspArguments.Severity level;
    private final List<String> tables = new ArrayList<>();
    private int shown;
    private int hidden;

    private DiagnosticAnswers(LspArguments.Severity level) {
        this.level = level;
    }

    static Result answer(LspCall lsp, LspArguments.Problems args) {
        var answers = new DiagnosticAnswers(args.severity());
        String scope = args.filePath() == null ? answers.addRecent(lsp) : answers.addFile(lsp, args.filePath());
        String heading = (answers.shown == 0 ? "No diagnostics" : Texts.count(answers.shown, "diagnostic")) + " in "
                + scope + (answers.hidden == 0 ? "" : ", apart from " + answers.hidden + " milder") + ".";
        return AnswerText.page(heading + String.join("", answers.tables), args.page())
                .with("count", answers.shown);
    }

    private String addFile(LspCall lsp, String filePath) {
        DocumentQuery query;
        try {
            query = lsp.open(filePath);
        } catch (Failure failure) {
            if (failure.code() != Code.NO_LANGUAGE_SERVER && failure.code() != Code.SERVER_FAILED) {
                throw failure;
            }
            throw new Failure(failure.code(), "diagnostics are unavailable: " + failure.reason(), failure.nextStep());
        }
        add(query.text(), query.diagnostics(), "\n");
        return lsp.name(query.document().path());
    }

    /** Checks the open documents again, since a stored result could predate a change on disk. */
    private String addRecent(LspCall lsp) {
        var documents = new LinkedHashMap<OpenDocument, LanguageServerProcess>();
        for (LanguageServerSpec spec : lsp.started()) {
            attempt(lsp, () -> {
                LanguageServerProcess server = lsp.server(spec);
                lsp.awaitReady(server, ServerReadiness.CHECKED);
                server.documents()
                        .recent()
                        .forEach(file -> attempt(lsp, () -> documents.put(lsp.hold(server, file), server)));
            });
        }
        Deadline budget = lsp.deadline().within(lsp.timeouts().diagnostics());
        var reports = new LinkedHashMap<OpenDocument, CompletableFuture<List<Diagnostic>>>();
        documents.forEach((document, server) -> reports.put(
                document,
                CompletableFuture.supplyAsync(
                        () -> server.diagnostics().of(document, budget), Thread::startVirtualThread)));
        var checked = new ArrayList<OpenDocument>();
        reports.forEach((document, report) -> attempt(lsp, () -> {
            add(
                    document.text(),
                    lsp.deadline().await(report, "checking files"),
                    "\n\n" + lsp.name(document.path()) + "\n");
            checked.add(document);
        }));
        if (checked.isEmpty() || (shown == 0 && !lsp.omissions().isEmpty())) {
            throw new Failure(
                    Code.DIAGNOSTICS_UNAVAILABLE,
                    lsp.omissions().isEmpty()
                            ? "diagnostics are unavailable, since no file has been used yet"
                            : "diagnostics are unavailable in part: " + Texts.cut(lsp.omitted(), 2000),
                    "ask about one file with filePath");
        }
        return "the " + Texts.count(checked.size(), "file") + " used lately (no other was checked)";
    }

    private static void attempt(LspCall lsp, Runnable part) {
        try {
            part.run();
        } catch (Failure failure) {
            lsp.omit(failure);
        }
    }

    private void add(SourceText text, List<Diagnostic> all, String leadIn) {
        List<String> rows = all.stream()
                .filter(diagnostic -> severityOf(diagnostic).ordinal() <= level.ordinal())
                .sorted(Comparator.comparing(DiagnosticAnswers::severityOf)
                        .thenComparing(Diagnostic::getRange, LspRanges.BY_START))
                .map(diagnostic -> AnswerText.row(
                        LspRanges.show(diagnostic.getRange()),
                        severityOf(diagnostic),
                        AnswerText.plain(diagnostic.getMessage()),
                        Objects.toString(diagnostic.getSource(), "")
                                + (diagnostic.getCode() == null
                                        ? ""
                                        : " " + diagnostic.getCode().get()),
                        SourceExcerpts.line(text, diagnostic.getRange())))
                .toList();
        shown += rows.size();
        hidden += all.size() - rows.size();
        if (!rows.isEmpty()) {
            tables.add(leadIn + AnswerText.header("Line", "Severity", "Message", "Source", "Text") + "\n"
                    + String.join("\n", rows));
        }
    }

    private static DiagnosticSeverity severityOf(Diagnostic diagnostic) {
        return Objects.requireNonNullElse(diagnostic.getSeverity(), DiagnosticSeverity.Hint);
    }
}
