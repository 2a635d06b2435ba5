package dev.deskhand.lsp.imports;

import static java.util.Objects.requireNonNull;

import dev.deskhand.lsp.source.SourceText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.TextEdit;

/** The relative paths in JavaScript that its server may pass over: of style sheets, pictures, workers and mocks. */
public record ScriptPathMender(FileMove move) implements ImportMender {
    private static final Pattern SCRIPT = Pattern.compile("\\.[cm]?[jt]sx?$");
    private static final Pattern PATH = Pattern.compile(
            "(?U)\\b(?:from|import|require|require\\.resolve|new URL"
                    + "|mock|doMock|unmock|requireActual|importActual)\\s*\\(?\\s*[\"'`](\\.\\.?/[\\w./@+\\[\\]() -]*)[\"'`?#]");

    @Override
    public List<TextEdit> mend(Path file, SourceText text) {
        if (!SCRIPT.matcher(file.toString()).find()) {
            return List.of();
        }
        return PATH.matcher(text.content())
                .results()
                .flatMap(path ->
                        respell(file, path.group(1))
                                .map(now -> new TextEdit(text.range(path.start(1), path.end(1)), now))
                                .stream())
                .toList();
    }

    private Optional<String> respell(Path file, String written) {
        Path named = file.resolveSibling(written).normalize();
        Path target = Stream.of(written, written + ".ts", written + ".tsx", written + ".js", written + ".jsx")
                .flatMap(path -> Stream.of(path, path.replaceFirst("js(x?)$", "ts$1")))
                .map(path -> file.resolveSibling(path).normalize())
                .filter(Files::exists)
                .findFirst()
                .orElse(null);
        if (target == null) {
            return Optional.empty();
        }
        Path now = move.follow(target);
        if (!target.equals(named)) {
            String extension = String.valueOf(named.getFileName())
                    .substring(FileMove.stemOf(target).length());
            now = now.resolveSibling(FileMove.stemOf(now) + extension);
        }
        Path folder = requireNonNull(move.follow(file).getParent());
        if (folder.resolve(written).normalize().equals(now)) {
            return Optional.empty();
        }
        String way = FileMove.between(folder, now) + (written.endsWith("/") ? "/" : "");
        return Optional.of(way.startsWith("../") ? way : "./" + way);
    }
}
