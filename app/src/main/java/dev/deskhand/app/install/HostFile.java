package dev.deskhand.app.install;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.Documents;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.storage.StateDatabase;
import dev.deskhand.core.text.Utf8;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A host's configuration file as it was read, and the changes that can be made to it. */
public final class HostFile {
    private static final int MAX_MIB = 64;

    private final InstallTarget host;
    private final HostFileFormat format;
    private final StateDatabase store;
    private final Path path;
    private final byte[] bytes;
    private final String text;
    private final JsonNode document;

    /** Reads it, or refuses one that its host could not read either. An absent file counts as empty. */
    public HostFile(InstallTarget host, Environment environment) {
        this(host, host.file(environment), host.format(), environment);
    }

    HostFile(InstallTarget host, Path path, HostFileFormat format, Environment environment) {
        store = new StateDatabase(new UserFolders(environment));
        this.host = host;
        this.format = format;
        this.path = path;
        bytes = read();
        try {
            text = Utf8.decode(bytes, path.toString());
            document = format.parse(text);
        } catch (Utf8.MalformedException e) {
            throw untouched(Code.PROTOCOL_ERROR, "line " + e.line() + " is not UTF-8", Utf8.CURE);
        } catch (JacksonException e) {
            int line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
            String near = line > 0 ? " near line " + line : "";
            throw untouched(Code.PROTOCOL_ERROR, "has a syntax error or a repeated key" + near, "correct it first");
        }
        if (document.getNodeType() != format.parse("").getNodeType()) {
            throw untouched(
                    Code.PROTOCOL_ERROR, "does not look like " + host.title() + "'s configuration", "correct it first");
        }
    }

    public Path path() {
        return path;
    }

    /**
     * The change that makes the host run this command.
     *
     * @param ask whether a host that we could tell to approve actions should ask the user instead
     */
    public HostFileChange installing(List<String> command, boolean ask) {
        return installing(entry -> host.fill(entry, command, ask));
    }

    /** The change that makes the entry what {@code fill} makes of the one that is there. */
    HostFileChange installing(Consumer<ObjectNode> fill) {
        ObjectNode entry = format.entryIn(document) instanceof ObjectNode old ? old.deepCopy() : Json.object();
        fill.accept(entry);
        String after = entry.equals(format.entryIn(document)) ? text : format.put(text, entry);
        return checked(
                after, entry, "add this to it by hand: " + format.put("", entry).strip());
    }

    JsonNode entry() {
        return format.entryIn(document);
    }

    /** The top-level keys under which a server, plug-in or hook of that product is set up. */
    List<String> leftoversOf(String product) {
        JsonNode rest = format.restOf(document);
        Pattern named = Pattern.compile("(?i)[\"/@:]" + product + "(?:[\"@ ]|/(?:dist|dsh|pi)\\b)");
        return rest.isArray()
                ? Stream.of("its entries")
                        .filter(_ -> named.matcher(rest.toString()).find())
                        .toList()
                : Stream.of("mcp_servers", "mcpServers", "mcp", "servers", "plugin", "plugins", "packages", "hooks")
                        .filter(key -> named.matcher(rest.path(key).toString()).find())
                        .toList();
    }

    boolean declaresProvider(String name) {
        return Stream.of("provider", "providers", "model_providers")
                .anyMatch(key -> document.path(key).has(name));
    }

    public HostFileChange removing() {
        String after = format.entryIn(document).isMissingNode()
                ? text
                : format.remove(text, HostFileOrigin.recall(store, path).emptyContainers());
        return checked(after, JsonNodeFactory.instance.missingNode(), "remove the entry by hand");
    }

    /** Writes through a symbolic link, with the file's byte-order mark and mode, in one step. */
    void write(String after) {
        try {
            boolean marked = new String(bytes, StandardCharsets.UTF_8).startsWith(Utf8.BYTE_ORDER_MARK);
            byte[] content = ((marked ? Utf8.BYTE_ORDER_MARK : "") + after).getBytes(StandardCharsets.UTF_8);
            if (!Arrays.equals(read(), bytes)) {
                throw untouched(Code.STORAGE_ERROR, "was changed meanwhile", "run this again");
            }
            boolean leaves = format.entryIn(format.parse(after)).isMissingNode();
            int made = leaves ? HostFileOrigin.recall(store, path).missingLevels() : 0;
            if (entry().isMissingNode() || leaves) {
                (leaves ? HostFileOrigin.PLAIN : origin()).remember(store, path);
            }
            if ((made > 0 && after.strip().matches("(\\{\\s*}|\\[\\s*])?"))
                    || (after.isEmpty() && format instanceof AdapterLoaderFormat)) {
                Files.deleteIfExists(path);
                // A folder that has anything else in it by now stays.
                Stream.iterate(path.getParent(), Objects::nonNull, Path::getParent)
                        .limit(Math.max(0, made - 1))
                        .forEach(folder -> {
                            var _ = folder.toFile().delete();
                        });
            } else if (Files.exists(path) && !Files.isWritable(path)) {
                String cure = "make it writable, or add by hand what --dry-run shows";
                throw untouched(Code.PERMISSION_DENIED, "is read-only", cure);
            } else {
                PrivateFiles.rewrite(path, content);
            }
        } catch (IOException e) {
            throw untouched(
                    Code.STORAGE_ERROR, "cannot be written (" + PrivateFiles.explain(e) + ")", "check its folder");
        }
    }

    private HostFileOrigin origin() {
        long missing = Stream.iterate(path, Objects::nonNull, Path::getParent)
                .takeWhile(place -> !Files.exists(place, LinkOption.NOFOLLOW_LINKS))
                .count();
        return new HostFileOrigin((int) missing, format.emptyContainers(document));
    }

    /** Reads the new text back, so that a layout which the editor misjudged is refused and never written. */
    private HostFileChange checked(String after, JsonNode entry, String byHand) {
        try {
            JsonNode result = format.parse(after);
            if (format.entryIn(result).equals(entry) && format.restOf(result).equals(format.restOf(document))) {
                return new HostFileChange(this, text, after, InstallTarget.approves(entry));
            }
        } catch (JacksonException _) {
            // Refused below.
        }
        throw untouched(Code.NOT_SUPPORTED, "has a layout that cannot be edited safely", byHand);
    }

    private byte[] read() {
        try {
            return Files.exists(path) ? Documents.bytes(path, MAX_MIB) : new byte[0];
        } catch (DocumentException e) {
            String cure = e.finding().cure();
            throw new Failure(Code.STORAGE_ERROR, e.getMessage() + ", so it was left as it is", cure);
        }
    }

    private Failure untouched(Code code, String problem, String nextStep) {
        return new Failure(code, path + " " + problem + ", so it was left as it is", nextStep);
    }
}
