package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.catalogue.ServerSpec;
import dev.deskhand.lsp.server.Document;
import dev.deskhand.lsp.server.Need;
import dev.deskhand.lsp.server.Server;
import dev.deskhand.lsp.source.Ranges;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.Desk;
import dev.deskhand.lsp.workspace.Visit;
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
    private final Args.Severity level;
    private final List<String> tables = new ArrayList<>();
    private int shown;
    private int hidden;

    private DiagnosticAnswers(Args.Severity level) {
        this.level = level;
    }

    static Result answer(Desk desk, Args.Problems args) {
        var answers = new DiagnosticAnswers(args.severity());
        String scope = args.filePath() == null ? answers.addRecent(desk) : answers.addFile(desk, args.filePath());
        String heading = (answers.shown == 0 ? "No diagnostics" : Listing.count(answers.shown, "diagnostic")) + " in "
                + scope + (answers.hidden == 0 ? "" : ", apart from " + answers.hidden + " milder") + ".";
        return Listing.page(heading + String.join("", answers.tables), args.page())
                .with("count", answers.shown);
    }

    private String addFile(Desk desk, String filePath) {
        Visit visit;
        try {
            visit = desk.visit(filePath);
        } catch (Failure failure) {
            if (failure.code() != Code.NO_LANGUAGE_SERVER && failure.code() != Code.SERVER_FAILED) {
                throw failure;
            }
            throw new Failure(failure.code(), "diagnostics are unavailable: " + failure.reason(), failure.nextStep());
        }
        add(visit.text(), visit.diagnostics(), "\n");
        return visit.document().uri();
    }

    /** Checks the open documents again, since a stored result could predate a change on disk. */
    private String addRecent(Desk desk) {
        var documents = new LinkedHashMap<Document, Server>();
        for (ServerSpec spec : desk.started()) {
            attempt(desk, () -> {
                Server server = desk.server(spec);
                desk.awaitReady(server, Need.CHECKED);
                server.documents().paths().stream()
                        .sorted()
                        .forEach(file -> documents.put(desk.hold(server, file), server));
            });
        }
        Deadline budget = desk.deadline().within(desk.limits().diagnostics());
        var reports = new LinkedHashMap<Document, CompletableFuture<List<Diagnostic>>>();
        documents.forEach((document, server) -> reports.put(
                document,
                CompletableFuture.supplyAsync(
                        () -> server.diagnoses().of(document, budget), Thread::startVirtualThread)));
        var checked = new ArrayList<Document>();
        reports.forEach((document, report) -> attempt(desk, () -> {
            add(document.text(), desk.deadline().await(report, "checking files"), "\n\n" + document.uri() + "\n");
            checked.add(document);
        }));
        if (checked.isEmpty() || (shown == 0 && !desk.gaps().isEmpty())) {
            throw new Failure(
                    Code.DIAGNOSTICS_UNAVAILABLE,
                    desk.gaps().isEmpty()
                            ? "diagnostics are unavailable, since no file has been used yet"
                            : "diagnostics are unavailable in part: " + Texts.cut(String.join("; ", desk.gaps()), 2000),
                    "ask about one file with filePath");
        }
        return "the " + Listing.count(checked.size(), "file") + " used lately (no other was checked)";
    }

    private static void attempt(Desk desk, Runnable part) {
        try {
            part.run();
        } catch (Failure failure) {
            desk.deadline().checkCancelled();
            desk.gap(failure.reason());
        }
    }

    private void add(SourceText text, List<Diagnostic> all, String leadIn) {
        List<String> rows = all.stream()
                .filter(diagnostic -> severityOf(diagnostic).ordinal() <= level.ordinal())
                .sorted(Comparator.comparing(DiagnosticAnswers::severityOf)
                        .thenComparing(Diagnostic::getRange, Ranges.BY_START))
                .map(diagnostic -> Listing.row(
                        Ranges.show(diagnostic.getRange()),
                        severityOf(diagnostic),
                        Listing.plain(diagnostic.getMessage()),
                        Objects.toString(diagnostic.getSource(), "")
                                + (diagnostic.getCode() == null
                                        ? ""
                                        : " " + diagnostic.getCode().get()),
                        Sources.line(text, diagnostic.getRange().getStart())))
                .toList();
        shown += rows.size();
        hidden += all.size() - rows.size();
        if (!rows.isEmpty()) {
            tables.add(leadIn + Listing.header("Line", "Severity", "Message", "Source", "Text") + "\n"
                    + String.join("\n", rows));
        }
    }

    private static DiagnosticSeverity severityOf(Diagnostic diagnostic) {
        return Objects.requireNonNullElse(diagnostic.getSeverity(), DiagnosticSeverity.Hint);
    }
}
