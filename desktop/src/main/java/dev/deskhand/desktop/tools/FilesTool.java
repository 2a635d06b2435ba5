package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.ExchangeFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code computer_files}: carries files between the workspace and a sandbox's exchange folder. */
record FilesTool(DesktopCalls calls, OutputFolders outputs) {
    enum Verb {
        LIST,
        PUT,
        GET
    }

    record Transfer(
            @Arg Verb action,

            @Arg(value = "In the workspace; get defaults to .deskhand/out", min = 0, max = 4096) @Nullable
            String path,

            @Arg(value = "In ~/exchange; put defaults to path's name", min = 0, max = 1024) @Nullable
            String name,

            @Inline SessionArguments common) {}

    Tool<?> tool() {
        return DesktopTraits.FILES.tool(
                "computer_files",
                Tool.Effect.CHANGES,
                "Copy a file to or from a sandbox's ~/exchange, or list that.",
                Transfer.class,
                this::transfer);
    }

    private Result transfer(Transfer wanted, Call call) {
        Path workspace = call.caller().workspace();
        return calls.hold(wanted.common(), call, (session, deadline) -> {
            ExchangeFolder exchange = session.desktop().exchange();
            return switch (wanted.action()) {
                case LIST -> PlannedCall.of("list ~/exchange", () -> listing(exchange.list(deadline)));
                case PUT -> put(wanted, workspace, exchange, deadline);
                case GET -> get(wanted, workspace, session.id(), exchange, deadline);
            };
        });
    }

    private static PlannedCall put(Transfer wanted, Path workspace, ExchangeFolder exchange, Deadline deadline) {
        Path source = inWorkspace(workspace, needed(wanted.path(), "put needs path"));
        String name =
                inExchange(Objects.requireNonNullElseGet(wanted.name(), () -> String.valueOf(source.getFileName())));
        return PlannedCall.of("copy " + source + " to ~/exchange/" + name, () -> {
            byte[] content = read(source);
            exchange.put(name, content, deadline);
            return Result.of("Copied " + content.length + " bytes to ~/exchange/" + name + ".")
                    .with(Map.of("name", name, "bytes", content.length));
        });
    }

    private PlannedCall get(
            Transfer wanted, Path workspace, String sessionId, ExchangeFolder exchange, Deadline deadline) {
        String name = inExchange(needed(wanted.name(), "get needs name"));
        Path chosen = wanted.path() == null ? null : inWorkspace(workspace, wanted.path());
        // What a sandbox wrote must not replace the user's work, or become a hook or a setting.
        if (chosen != null
                && (Files.exists(chosen)
                        || workspace.relativize(chosen).toString().matches("(.*[/\\\\])?\\..*"))) {
            throw Failure.invalid(
                    chosen + " exists already, or is hidden",
                    "give a new path with no part that starts with a dot, or leave it out");
        }
        return PlannedCall.of("copy ~/exchange/" + name + " to the workspace", () -> {
            byte[] content = exchange.get(name, deadline);
            Path saved = outputs.saveAs(
                    chosen != null
                            ? chosen
                            : outputs.folder(workspace, "files/" + outputs.freshName() + "-" + sessionId)
                                    .resolve(name.substring(name.lastIndexOf('/') + 1)),
                    content);
            return Result.of("Copied " + content.length + " bytes to " + saved + ".")
                    .with(Map.of("path", saved.toString(), "bytes", content.length));
        });
    }

    private static Result listing(List<ExchangeFolder.Entry> found) {
        List<ExchangeFolder.Entry> shown = found.stream()
                .limit(ExchangeFolder.MAX_LISTED)
                .sorted(Comparator.comparing(ExchangeFolder.Entry::name))
                .toList();
        TextExcerpt page = TextExcerpt.ofItems(
                shown, "files", entry -> Texts.quote(entry.name()) + " " + entry.bytes(), 0, TextExcerpt.DEFAULT_CHARS);
        Result result = Result.of(shown.isEmpty() ? "~/exchange holds no files." : Texts.UNTRUSTED + "\n" + page.body())
                .omitting(page.rest(""))
                .with("files", shown);
        return found.size() > shown.size()
                ? result.omitting(Omission.unread("there are over " + shown.size() + " files", ""))
                : result;
    }

    private static byte[] read(Path source) {
        try {
            if (!Files.isRegularFile(source)) {
                throw new Failure(
                        Code.FILE_NOT_FOUND, source + " is not a file", "give a file's path; pack a folder first");
            } else if (Files.size(source) > ExchangeFolder.MAX_BYTES) {
                throw ExchangeFolder.tooLarge(source.toString());
            }
            return Files.readAllBytes(source);
        } catch (IOException e) {
            throw new Failure(Code.STORAGE_ERROR, "cannot read " + PrivateFiles.explain(e), "make it readable", e);
        }
    }

    private static Path inWorkspace(Path workspace, String text) {
        Path path = workspace.resolve(WorkspacePath.parse(text)).normalize();
        if (!path.startsWith(workspace)) {
            throw Failure.invalid(
                    "path " + Texts.quote(text) + " leaves the workspace", "give a path inside " + workspace);
        }
        return WorkspacePath.withoutLinks(workspace, workspace.relativize(path));
    }

    private static String inExchange(String text) {
        String name = text.replaceFirst("^(~|/home/desk)/exchange/", "");
        if (Stream.of(name.split("/", -1)).anyMatch(part -> part.matches("\\.{0,2}"))
                || name.chars().anyMatch(letter -> letter < ' ' || letter == '\\')) {
            throw Failure.invalid(
                    "name " + Texts.quote(text) + " is not a file inside ~/exchange",
                    "write it like report.pdf or out/report.pdf");
        }
        return name;
    }

    private static String needed(@Nullable String value, String complaint) {
        if (value == null) {
            throw Failure.invalid(complaint, "add it");
        }
        return value;
    }
}
