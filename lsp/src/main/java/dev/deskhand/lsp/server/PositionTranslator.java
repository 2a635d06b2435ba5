package dev.deskhand.lsp.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.LineRule;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.SourceText;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.NotificationMessage;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Translates the positions in messages to and from a server that ends lines elsewhere than the protocol does, so that
 * nothing else need know. Few files have such lines, and a message that names none of them passes as it is.
 */
final class PositionTranslator {
    private static final int MAX_REMEMBERED = 1_000;
    private static final Pattern URI = Pattern.compile("\"(file:[^\"]*+)\"");
    /** Requests that are passed on to tsserver name their file by its path. */
    private static final Pattern PATH = Pattern.compile("\\{\"file\":(\"(?:[^\"\\\\]++|\\\\.)*+\")}]");
    /** What a server gets back as it gave it. */
    private static final Set<String> OPAQUE = Set.of("data", "arguments");

    private record Recount(SourceText from, SourceText to) {
        Position of(int line, int character) {
            return to.position(from.offset(new Position(line, character)));
        }
    }

    private record OnDisk(long modified, long size, Optional<String> oddText) {}

    private final LineRule read;
    private final LineRule written;
    /** For each open document, its text if the server counts that differently. */
    private final Map<String, Optional<String>> open = new HashMap<>();

    private final Map<String, OnDisk> closed = BoundedMap.lastUsed(MAX_REMEMBERED);
    /** For each request about such a text, by id, its document. Answers leave that out. */
    private final Map<String, String> subjects = BoundedMap.newest(MAX_REMEMBERED);

    /** The rules by which the server reads our positions, and writes its own. */
    PositionTranslator(LineRule read, LineRule written) {
        this.read = read;
        this.written = written;
    }

    boolean needed() {
        return read != LineRule.PROTOCOL || written != LineRule.PROTOCOL;
    }

    synchronized String toServer(Message message, String json) {
        if (message instanceof NotificationMessage notice) {
            note(notice.getParams());
        }
        if (!(message instanceof RequestMessage request)) {
            return json;
        }
        Stream<String> paths = PATH.matcher(json)
                .results()
                .map(match -> FileUri.of(Path.of(Json.parse(match.group(1)).asString())));
        List<String> named = Stream.concat(uris(json), paths).toList();
        if (named.stream().allMatch(uri -> oddText(uri).isEmpty())) {
            return json;
        }
        String subject = named.getFirst();
        subjects.put(request.getId(), subject);
        JsonNode tree = Json.parse(json);
        new Pass(LineRule.PROTOCOL, read).walk(tree, subject);
        return tree.toString();
    }

    synchronized String fromServer(String json) {
        if (subjects.isEmpty() && !namesOddFile(json)) {
            return json;
        }
        JsonNode tree = Json.parse(json);
        String subject = tree.has("method")
                ? ""
                : Objects.toString(subjects.remove(tree.path("id").asString("")), "");
        var pass = new Pass(written, LineRule.PROTOCOL);
        pass.walk(tree, subject);
        // TypeScript's server places tokens by offset, and so by the protocol's lines.
        if (written != LineRule.UNICODE && tree.at("/result/data") instanceof ArrayNode tokens) {
            pass.recount(subject).ifPresent(recount -> moveTokens(tokens, recount));
        }
        return tree.isObject() ? tree.toString() : json;
    }

    private void note(@Nullable Object params) {
        switch (params) {
            case DidOpenTextDocumentParams opened ->
                open.put(
                        opened.getTextDocument().getUri(),
                        ifOdd(opened.getTextDocument().getText()));
            case DidChangeTextDocumentParams changed ->
                open.put(
                        changed.getTextDocument().getUri(),
                        ifOdd(changed.getContentChanges().getLast().getText()));
            case DidCloseTextDocumentParams gone ->
                open.remove(gone.getTextDocument().getUri());
            case null, default -> {}
        }
    }

    private boolean namesOddFile(String json) {
        return uris(json).distinct().anyMatch(uri -> oddText(uri).isPresent());
    }

    private static Stream<String> uris(String json) {
        return json.contains("\"file:") ? URI.matcher(json).results().map(match -> match.group(1)) : Stream.empty();
    }

    private Optional<String> oddText(String written) {
        String uri = open.containsKey(written) ? written : FileUri.canonical(written);
        Optional<String> sent = open.get(uri);
        if (open.containsKey(uri)) {
            return requireNonNull(sent);
        }
        return FileUri.toPath(uri).flatMap(file -> {
            long modified = file.toFile().lastModified();
            long size = file.toFile().length();
            OnDisk known = closed.get(uri);
            if (known == null || known.modified() != modified || known.size() != size) {
                Optional<String> text = Failure.tolerating(() -> new String(SourceFile.bytesOf(file), UTF_8));
                known = new OnDisk(
                        modified, size, text.flatMap(this::ifOdd).map(odd -> odd.replaceFirst("^\uFEFF", "")));
                closed.put(uri, known);
            }
            return known.oddText();
        });
    }

    private Optional<String> ifOdd(String text) {
        return Optional.of(text).filter(_ -> read.differsIn(text) || (written != read && written.differsIn(text)));
    }

    /** Each token is five numbers, of which the first two are its distance from the token before. */
    private static void moveTokens(ArrayNode tokens, Recount recount) {
        int line = 0;
        int character = 0;
        var before = new Position(0, 0);
        for (int i = 0; i + 4 < tokens.size(); i += 5) {
            int down = tokens.get(i).asInt(0);
            line += down;
            character = tokens.get(i + 1).asInt(0) + (down == 0 ? character : 0);
            Position now = recount.of(line, character);
            int lines = now.getLine() - before.getLine();
            tokens.set(i, lines).set(i + 1, now.getCharacter() - (lines == 0 ? before.getCharacter() : 0));
            before = now;
        }
    }

    /** The translation of one message. */
    private final class Pass {
        private final LineRule from;
        private final LineRule to;
        private final Map<String, Optional<Recount>> recounts = new HashMap<>();

        Pass(LineRule from, LineRule to) {
            this.from = from;
            this.to = to;
        }

        Optional<Recount> recount(String uri) {
            return recounts.computeIfAbsent(
                    uri,
                    _ -> oddText(uri).map(text -> new Recount(new SourceText(text, from), new SourceText(text, to))));
        }

        /** {@code around} is the document that positions are in, unless the node names another. */
        void walk(JsonNode node, String around) {
            if (!(node instanceof ObjectNode object)) {
                node.forEach(item -> walk(item, around));
                return;
            }
            String uri = Stream.of("/uri", "/targetUri", "/textDocument/uri", "/from/uri")
                    .map(object::at)
                    .filter(JsonNode::isString)
                    .findFirst()
                    .map(JsonNode::stringValue)
                    .orElse(around);
            recount(uri).ifPresent(recount -> {
                move(object, "line", object.has("offset") ? "offset" : "character", recount);
                move(object, "startLine", "startCharacter", recount);
                move(object, "endLine", "endCharacter", recount);
            });
            object.forEachEntry((key, value) -> {
                if (!OPAQUE.contains(key)) {
                    walk(value, key.startsWith("file:") ? key : key.equals("originSelectionRange") ? around : uri);
                }
            });
        }

        /** tsserver's own positions have an offset, and count from 1. */
        private static void move(ObjectNode object, String line, String column, Recount recount) {
            int first = column.equals("offset") ? 1 : 0;
            if (object.path(line).isInt()) {
                Position moved = recount.of(
                        object.path(line).intValue() - first,
                        object.path(column).asInt(0) - first);
                object.put(line, moved.getLine() + first);
                if (object.has(column)) {
                    object.put(column, moved.getCharacter() + first);
                }
            }
        }
    }
}
