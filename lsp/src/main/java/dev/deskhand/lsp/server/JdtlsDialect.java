package dev.deskhand.lsp.server;

import com.google.gson.JsonElement;
import dev.deskhand.lsp.disk.Disk;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.WorkspaceEdit;

/** Eclipse's Java server. It imports the project after the handshake, and says so in a notification of its own. */
final class JdtlsDialect implements Dialect {
    private static final String IMPORTING = "importing the project";
    private static final Pattern ROUTINE = Pattern.compile("(Search|Validate|Publish).*");

    @Override
    public String options(Disk disk) {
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
    public void started(Activity activity) {
        activity.begin(IMPORTING, IMPORTING, Need.LOADED);
    }

    @Override
    public void began(String token, String title, Activity activity) {
        if (!ROUTINE.matcher(title).matches()) {
            activity.begin(token, title, Need.INDEXED);
        }
    }

    @Override
    public void heard(String method, JsonElement params, Activity activity) {
        if (method.equals("language/status") && JsonPath.text(params, "type").equals("ServiceReady")) {
            activity.end(IMPORTING);
        }
    }

    @Override
    public boolean heedsFileEvents() {
        return true;
    }

    @Override
    public Optional<WorkspaceEdit> editIn(Command command, Server server) {
        return command.getCommand().equals("java.apply.workspaceEdit")
                ? Optional.of(
                        server.fromJson(server.toJson(command.getArguments().getFirst()), WorkspaceEdit.class))
                : Optional.empty();
    }
}
