package dev.deskhand.core.document;

import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Binding;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.schema.SchemaMismatch;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A value in a user's file, which knows where it was written. Nobody may change its JSON. The readers that take a
 * {@code report} answer what does not fit with a finding at its line, and go on with the default.
 *
 * @param json a missing node if the file does not have the value
 * @param path the keys and list positions that lead to it
 * @param origins of each value in the file, by its path
 */
public record DocumentNode(JsonNode json, Path file, List<String> path, Map<List<String>, Origin> origins)
        implements Binding.Source {
    private static final Pattern TYPOGRAPHIC = Pattern.compile("[“„‘].*[”“’]");

    /** Where a value stands, and its text if that is a YAML scalar without quotes. */
    public record Origin(int line, JsonNode value, @Nullable String spelling) {}

    /** What a file does not say. */
    public static DocumentNode missing(Path file) {
        return new DocumentNode(MissingNode.getInstance(), file, List.of(), Map.of());
    }

    /** This document, if its top level is keys with values or nothing at all. */
    public DocumentNode requireMap() throws DocumentException {
        if (!json.isObject() && !json.isMissingNode()) {
            throw unusable("its top level is not keys with values", "write \"key: value\" pairs");
        }
        return json.isObject() ? this : holding(Json.object());
    }

    /** Whether it is left out, or has no value. */
    public boolean absent() {
        return json.isMissingNode() || json.isNull();
    }

    public DocumentNode at(String key) {
        return new DocumentNode(json.path(key), file, below(path, key), origins);
    }

    public DocumentNode at(int index) {
        return new DocumentNode(json.path(index), file, below(path, Integer.toString(index)), origins);
    }

    /** The value to which these keys and list positions lead. */
    public DocumentNode at(List<String> steps) {
        DocumentNode node = this;
        for (String step : steps) {
            node = node.json.isArray() && step.matches("\\d{1,9}") ? node.at(Integer.parseInt(step)) : node.at(step);
        }
        return node;
    }

    /** The entries of a list; none if it is something else. */
    public List<DocumentNode> items() {
        int count = json.isArray() ? json.size() : 0;
        return IntStream.range(0, count).mapToObj(this::at).toList();
    }

    /** The entries of a map in their written order; none if it is something else. */
    public Map<String, DocumentNode> entries() {
        var entries = new LinkedHashMap<String, DocumentNode>();
        json.propertyNames().forEach(key -> entries.put(key, at(key)));
        return entries;
    }

    /** Every value in it that is neither a list nor a map. */
    public Stream<DocumentNode> scalars() {
        return json.isContainer()
                ? Stream.concat(items().stream(), entries().values().stream()).flatMap(DocumentNode::scalars)
                : Stream.of(this);
    }

    /** A copy of its JSON, with each of its {@link #scalars} replaced. */
    public JsonNode mapScalars(Function<DocumentNode, JsonNode> change) {
        if (json.isArray()) {
            ArrayNode copy = Json.array();
            items().forEach(item -> copy.add(item.mapScalars(change)));
            return copy;
        } else if (json.isObject()) {
            ObjectNode copy = Json.object();
            entries().forEach((key, value) -> copy.set(key, value.mapScalars(change)));
            return copy;
        }
        return change.apply(this);
    }

    /** The same place with another value. */
    public DocumentNode holding(JsonNode other) {
        return new DocumentNode(other, file, path, origins);
    }

    /** The line of the value, else of the nearest one around it; 0 if unknown. */
    public int line() {
        for (int depth = path.size(); depth >= 0; depth--) {
            Origin origin = origins.get(path.subList(0, depth));
            if (origin != null) {
                return origin.line();
            }
        }
        return 0;
    }

    /** The file and line, for a message. */
    public String place() {
        return place(file, line());
    }

    /** The path with dots, such as {@code hooks.custom.0.name}. */
    public String name() {
        return path.isEmpty() ? "the file" : Texts.oneLine(String.join(".", path));
    }

    /** A mistake here, which fails {@code deskhand doctor}. */
    public DoctorFinding broken(String cause, String cure) {
        return DoctorFinding.broken(place(), cause, cure);
    }

    /** A mistake here after which reading cannot go on. */
    public DocumentException unusable(String cause, String cure) {
        return new DocumentException(broken(cause, cure));
    }

    /** Something here that has no effect, or not yet. */
    public DoctorFinding limited(String cause, String cure) {
        return DoctorFinding.limited(place(), cause, cure);
    }

    /** The value as it stands in the file, if it has no quotes there: {@code 007} where the JSON has 7. */
    public Optional<String> spelling() {
        return Optional.ofNullable(origins.get(path))
                .filter(origin -> origin.value().equals(json))
                .map(Origin::spelling);
    }

    /** Throws if a value in it stands in the curled quotes of a word processor, which YAML takes for part of it. */
    public void requireStraightQuotes() throws DocumentException {
        for (DocumentNode value : scalars().toList()) {
            if (value.spelling().filter(TYPOGRAPHIC.asMatchPredicate()).isPresent()) {
                throw value.unusable(
                        "the text is in typographic quotes, which would become part of it", "use straight ones");
            }
        }
    }

    /** A plain value as text, unless it is blank. */
    public Optional<String> text() {
        return json.isValueNode() && !absent()
                ? spelling().or(() -> Optional.of(json.asString())).filter(text -> !text.isBlank())
                : Optional.empty();
    }

    /**
     * The record, declared as a tool's arguments are, that this map describes; an absent map counts as an empty one. An
     * unknown key is reported and passed over. Empty, and reported, if a required field does not fit or a constructor
     * throws a {@link Failure}. A component that is a {@code DocumentNode} gets its value unchecked.
     */
    public <R extends Record> Optional<R> bind(Class<R> type, Consumer<DoctorFinding> report) {
        if (!absent() && !json.isObject()) {
            // The binder would take JSON in quotes for a map, which the request for trust does not.
            report.accept(notAMap());
            return Optional.empty();
        }
        return (absent() ? holding(Json.object()) : this).as(type, report);
    }

    /** One value of any type that a field may have. Empty if it is absent, or does not fit, which is reported. */
    public <T> Optional<T> as(Class<T> type, Consumer<DoctorFinding> report) {
        var binding = new ReportingBinding(this, report);
        try {
            return absent() ? Optional.empty() : Optional.of(RecordSchema.readValue(type, json, binding));
        } catch (SchemaMismatch mismatch) {
            binding.skip(mismatch);
        } catch (Failure refusal) {
            report.accept(broken(refusal.reason(), refusal.nextStep()));
        }
        return Optional.empty();
    }

    public Optional<String> text(Consumer<DoctorFinding> report) {
        return json.isContainer() ? as(String.class, report) : text();
    }

    public boolean flag(boolean fallback, Consumer<DoctorFinding> report) {
        return as(Boolean.class, report).orElse(fallback);
    }

    /** A number, without any fraction. */
    public long whole(long fallback, Consumer<DoctorFinding> report) {
        return as(Double.class, report).map(Double::longValue).orElse(fallback);
    }

    public List<DocumentNode> items(Consumer<DoctorFinding> report) {
        if (!absent() && !json.isArray()) {
            report.accept(broken(name() + " is not a list", "start each entry with \"- \""));
        }
        return items();
    }

    public Map<String, DocumentNode> entries(Consumer<DoctorFinding> report) {
        if (!absent() && !json.isObject()) {
            report.accept(notAMap());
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
        entries(report).keySet().stream()
                .filter(key -> !known.contains(key))
                .forEach(key -> report.accept(unknownKey(key, known)));
    }

    public DoctorFinding notAMap() {
        return broken(name() + " is not a map", "write one \"key: value\" on each line below it");
    }

    /** A copy of this map's JSON, or an empty map if it is something else. */
    public ObjectNode copyOfMap() {
        return json instanceof ObjectNode map ? map.deepCopy() : Json.object();
    }

    DoctorFinding unknownKey(String key, Collection<String> known) {
        String cure = Spelling.advice(key, known, "write ", "remove it");
        return at(key).limited(Texts.quote(key) + " is not a known key and has no effect", cure);
    }

    static String place(Path file, int line) {
        return file + (line > 0 ? " line " + line : "");
    }

    static List<String> below(List<String> path, String step) {
        return Stream.concat(path.stream(), Stream.of(step)).toList();
    }

    /** Only the place: values may hold secrets. */
    @Override
    public String toString() {
        return place();
    }
}
