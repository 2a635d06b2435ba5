package dev.deskhand.agent.yaml;

import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * A value in a user's file, which knows where it was written. Nobody may change its JSON. The readers that take a
 * {@code report} accept quoted booleans and numbers, and answer a wrong type with a finding and the default.
 *
 * @param json a missing node if the file does not have the value
 * @param path the keys and list positions that lead to it
 * @param lines the line of each value in the file, by its path
 */
public record DocumentNode(JsonNode json, Path file, List<String> path, Map<List<String>, Integer> lines) {
    /** What a file does not say. */
    public static DocumentNode missing(Path file) {
        return new DocumentNode(MissingNode.getInstance(), file, List.of(), Map.of());
    }

    /** Whether it is left out, or has no value. */
    public boolean absent() {
        return json.isMissingNode() || json.isNull();
    }

    public DocumentNode at(String key) {
        return below(key, json.path(key));
    }

    public DocumentNode at(int index) {
        return below(Integer.toString(index), json.path(index));
    }

    /** The entries of a list; none if it is something else. */
    public List<DocumentNode> items() {
        return IntStream.range(0, json.isArray() ? json.size() : 0)
                .mapToObj(this::at)
                .toList();
    }

    /** The entries of a map in their written order; none if it is something else. */
    public Map<String, DocumentNode> entries() {
        var entries = new LinkedHashMap<String, DocumentNode>();
        json.propertyNames().forEach(key -> entries.put(key, at(key)));
        return entries;
    }

    /** The same place with another value. */
    public DocumentNode holding(JsonNode other) {
        return new DocumentNode(other, file, path, lines);
    }

    /** The line of the value, else of the nearest one around it; 0 if unknown. */
    public int line() {
        for (int depth = path.size(); depth >= 0; depth--) {
            Integer line = lines.get(path.subList(0, depth));
            if (line != null) {
                return line;
            }
        }
        return 0;
    }

    /** The file and line, for a message. */
    public String place() {
        return file + (line() > 0 ? " line " + line() : "");
    }

    /** The path with dots, such as {@code hooks.custom.0.name}. */
    public String name() {
        return path.isEmpty() ? "the file" : Texts.oneLine(String.join(".", path));
    }

    /** A mistake here, which fails {@code deskhand doctor}. */
    public DoctorFinding broken(String cause, String cure) {
        return new DoctorFinding(DoctorFinding.Level.BROKEN, place(), cause, cure);
    }

    /** Something here that has no effect, or not yet. */
    public DoctorFinding limited(String cause, String cure) {
        return DoctorFinding.limited(place(), cause, cure);
    }

    /** A plain value as text, unless it is blank. */
    public Optional<String> text() {
        return json.isValueNode() && !absent()
                ? Optional.of(json.asString()).filter(text -> !text.isBlank())
                : Optional.empty();
    }

    public Optional<String> text(Consumer<DoctorFinding> report) {
        if (json.isContainer()) {
            report.accept(broken(name() + " is not text", "put it in quotes"));
        }
        return text();
    }

    public boolean flag(boolean fallback, Consumer<DoctorFinding> report) {
        String word = text().orElse("").strip().toLowerCase(Locale.ROOT);
        if (word.equals("true") || word.equals("false")) {
            return word.equals("true");
        } else if (!absent()) {
            report.accept(
                    broken(name() + " is neither true nor false, so it stays " + fallback, "write true or false"));
        }
        return fallback;
    }

    /** A number, without any fraction. */
    public long whole(long fallback, Consumer<DoctorFinding> report) {
        String digits = text().orElse("").strip();
        if (digits.matches("[-+]?\\d{1,30}(\\.\\d{1,30})?([eE][-+]?\\d{1,2})?")) {
            return (long) Double.parseDouble(digits);
        } else if (!absent()) {
            report.accept(broken(name() + " is not a number, so it stays " + fallback, "write digits alone"));
        }
        return fallback;
    }

    public List<DocumentNode> items(Consumer<DoctorFinding> report) {
        if (!absent() && !json.isArray()) {
            report.accept(broken(name() + " is not a list", "start each entry with \"- \""));
        }
        return items();
    }

    public Map<String, DocumentNode> entries(Consumer<DoctorFinding> report) {
        if (!absent() && !json.isObject()) {
            report.accept(broken(name() + " is not a map", "write one \"key: value\" on each line below it"));
        }
        return entries();
    }

    /** The entries of a list of names, where one name alone counts as a list. */
    public List<DocumentNode> names(Consumer<DoctorFinding> report) {
        return (text().isPresent() ? List.of(this) : items(report))
                .stream().filter(item -> item.text(report).isPresent()).toList();
    }

    /** Reports that it is no map, or each of its keys that nothing reads. */
    public void expectKeys(Collection<String> known, Consumer<DoctorFinding> report) {
        entries(report).forEach((key, value) -> {
            if (!known.contains(key)) {
                report.accept(value.limited(
                        Texts.quote(key) + " is not a known key and has no effect",
                        Spelling.nearest(key, known)
                                .map(near -> "write " + near)
                                .orElse("remove it")));
            }
        });
    }

    private DocumentNode below(String step, JsonNode value) {
        return new DocumentNode(
                value, file, Stream.concat(path.stream(), Stream.of(step)).toList(), lines);
    }

    /** Only the place: values may hold secrets. */
    @Override
    public String toString() {
        return place();
    }
}
