package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.workspace.LanguageServerStatus;
import dev.deskhand.lsp.workspace.LspCall;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The tools about the servers themselves. */
final class LspServerAnswers {
    private LspServerAnswers() {}

    static Result list(LspCall lsp) {
        List<LanguageServerStatus> statuses = lsp.statuses();
        var lines = new ArrayList<String>();
        var ended = new ArrayList<String>();
        for (LanguageServerStatus status : statuses) {
            switch (status.state()) {
                case DEAD, FAILED -> ended.add(status.id() + " is " + status.state() + ": " + status.detail());
                case STARTING, RUNNING, STOPPING -> {
                    String uptime =
                            Duration.between(status.since(), Instant.now()).toSeconds() + " s";
                    lines.add(AnswerText.row(status.id(), status.pid(), status.state(), uptime, status.detail()));
                }
            }
        }
        String header = AnswerText.header("Language", "PID", "Status", "Uptime", "Capabilities");
        lines.addFirst(lines.isEmpty() ? "No server is running." : header);
        var idle = new ArrayList<>(lsp.known().all());
        idle.removeIf(spec -> statuses.stream().anyMatch(status -> status.id().equals(spec.id())));
        var installed = new ArrayList<>(lsp.known().installed(lsp.caller()));
        installed.retainAll(idle);
        mention("Detected, not started: ", installed, lines);
        idle.removeAll(installed);
        idle.removeIf(LanguageServerSpec::beside);
        mention("Not installed: ", idle, lines);
        lines.addAll(ended);
        lines.addAll(lsp.known().problems());
        var servers = statuses.stream().map(LspServerAnswers::metadata).toList();
        return Result.of(String.join("\n", lines)).with("servers", servers);
    }

    static Result restart(LspCall lsp, LspArguments.Restart args) {
        List<LanguageServerSpec> detected = lsp.known().installed(lsp.caller());
        String ids = detected.stream().map(LanguageServerSpec::id).collect(Collectors.joining(", "));
        LanguageServerSpec spec = detected.stream()
                .filter(candidate -> candidate.id().equalsIgnoreCase(args.languageId()))
                .findFirst()
                .orElseThrow(() -> new Failure(
                        Code.NO_LANGUAGE_SERVER,
                        "no server is detected for " + Texts.quote(args.languageId(), 40),
                        detected.isEmpty() ? "ask the user to install one" : "use one of " + ids));
        LanguageServerStatus status = lsp.restart(spec);
        return Result.of("The " + spec.id() + " server is " + status.state() + ": PID " + status.pid() + ", started "
                        + status.since().truncatedTo(ChronoUnit.SECONDS) + ".")
                .with(metadata(status));
    }

    private static Map<String, Object> metadata(LanguageServerStatus status) {
        return Map.of("languageId", status.id(), "status", status.state().toString(), "pid", status.pid());
    }

    private static void mention(String leadIn, List<LanguageServerSpec> specs, List<String> lines) {
        if (!specs.isEmpty()) {
            lines.add(specs.stream()
                    .map(spec -> spec.id() + " (" + spec.program() + ")")
                    .collect(Collectors.joining(", ", leadIn, "")));
        }
    }
}
