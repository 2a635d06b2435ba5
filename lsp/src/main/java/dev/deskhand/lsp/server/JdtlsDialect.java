package dev.deskhand.lsp.server;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.disk.WorkspaceFiles;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.WorkspaceEdit;
import tools.jackson.databind.JsonNode;

/** Eclipse's Java server. It imports the project after the handshake, and says so in a notification of its own. */
final class JdtlsDialect implements LspDialect {
    private static final String IMPORTING = "importing the project";
    private static final Pattern ROUTINE = Pattern.compile("(Search|Validate|Publish).*");

    @Override
    public String options(WorkspaceFiles disk) {
        return "{\"settings\": " + settings() + "}";
    }

    @Override
    public String settings() {
        return """
                {"java": {"signatureHelp": {"enabled": true},
                          "configuration": {"updateBuildConfiguration": "automatic"}}}
                """;
    }

    @Override
    public void started(ServerActivity activity) {
        activity.begin(IMPORTING, IMPORTING, ServerReadiness.LOADED);
    }

    @Override
    public void onProgressBegin(String token, String title, ServerActivity activity) {
        if (!ROUTINE.matcher(title).matches()) {
            activity.begin(token, title, ServerReadiness.INDEXED);
        }
    }

    @Override
    public void onNotification(String method, JsonNode params, ServerActivity activity) {
        if (method.equals("language/status") && params.path("type").asString("").equals("ServiceReady")) {
            activity.end(IMPORTING);
        }
    }

    @Override
    public boolean handlesFileEvents() {
        return true;
    }

    @Override
    public Optional<WorkspaceEdit> editIn(Command command, LanguageServerProcess server) {
        return command.getCommand().equals("java.apply.workspaceEdit")
                ? Optional.of(
                        server.fromJson(server.toJson(command.getArguments().getFirst()), WorkspaceEdit.class))
                : Optional.empty();
    }

    @Override
    public Optional<CheckGap> gap(
            LanguageServerProcess server, OpenDocument document, List<Diagnostic> found, Deadline deadline) {
        return CheckGap.mentioned(found, "only syntax errors are reported")
                ? CheckGap.syntaxOnly("it is in no source folder of a project")
                : Optional.empty();
    }
}
