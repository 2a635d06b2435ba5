package dev.deskhand.lsp.edit;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * All that an edit does on disk, which is enough to undo it or to tidy up after it.
 *
 * @param madeFolders parents before their children
 * @param vacated the folders that it moves or removes; a removed one leads to itself
 */
record JournalEntry(List<FileSwap> swaps, List<Path> madeFolders, Map<Path, Path> vacated) {
    static JournalEntry of(JsonNode json) {
        List<FileSwap> swaps = json.path("files")
                .valueStream()
                .map(swap -> new FileSwap(
                        Path.of(swap.path("path").asString()),
                        swap.path("tag").asString(),
                        swap.path("old").asString(),
                        swap.path("new").asString()))
                .toList();
        var vacated = new LinkedHashMap<Path, Path>();
        json.path("vacated").forEachEntry((from, to) -> vacated.put(Path.of(from), Path.of(to.asString())));
        return new JournalEntry(
                swaps, Json.strings(json.path("made")).stream().map(Path::of).toList(), vacated);
    }

    JsonNode toJson() {
        ObjectNode json = Json.object();
        ArrayNode files = json.putArray("files");
        swaps.forEach(swap -> files.addObject()
                .put("path", swap.file().toString())
                .put("tag", swap.tag())
                .put("old", swap.oldDigest())
                .put("new", swap.newDigest()));
        ArrayNode made = json.putArray("made");
        madeFolders.forEach(folder -> made.add(folder.toString()));
        ObjectNode moved = json.putObject("vacated");
        vacated.forEach((from, to) -> moved.put(from.toString(), to.toString()));
        return json;
    }

    /** Undoes the swaps that may have begun, and describes each file that is not as it was. */
    List<String> undo(int begun, boolean lastIsTorn) {
        var stuck = new ArrayList<String>();
        for (int i = swaps.size() - 1; i >= 0; i--) {
            FileSwap swap = swaps.get(i);
            if (i >= begun || swap.undo(lastIsTorn && i == begun - 1)) {
                swap.saved().toFile().delete();
            } else {
                stuck.add(Texts.quote(swap.file().toString())
                        + (Files.exists(swap.saved())
                                ? " (its old content is beside it in "
                                        + swap.saved().getFileName() + ")"
                                : ""));
            }
            swap.fresh().toFile().delete();
        }
        madeFolders.reversed().forEach(folder -> folder.toFile().delete());
        return stuck;
    }

    /** After the last swap. */
    void finish() {
        for (FileSwap swap : swaps) {
            swap.fresh().toFile().delete();
            swap.saved().toFile().delete();
        }
        vacated.forEach(JournalEntry::vacate);
    }

    /** Removes the folders that a move or a removal emptied. After a move, those that held no file appear anew. */
    private static void vacate(Path from, Path to) {
        if (!Files.isDirectory(from)) {
            return;
        }
        try (Stream<Path> inside = Files.walk(from)) {
            for (Path folder : inside.filter(Files::isDirectory).toList().reversed()) {
                if (folder.toFile().delete() && !to.equals(from)) {
                    Files.createDirectories(to.resolve(from.relativize(folder)));
                }
            }
        } catch (IOException | UncheckedIOException e) {
            LoggerFactory.getLogger(JournalEntry.class).warn("Empty folders remain in {}", from, e);
        }
    }
}
