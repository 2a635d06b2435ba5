package dev.deskhand.codex.plan;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.deskhand.codex.plan.GraphDeclaration.Outcome;
import dev.deskhand.codex.plan.GraphDeclaration.Requirement;
import dev.deskhand.core.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What can judge an outcome here: the user's schemas, and one built-in check of evidence. */
public final class OutcomeValidators {
    /** Passes if there is evidence, and each piece is a file in the workspace. */
    public static final String ARTIFACTS = "artifact-reference";

    /** Stands for the outcome's own {@code data.schema}. */
    private static final String OWN_SCHEMA = "schema";

    public record Verdict(
            @JsonProperty("validator") String validator,
            @JsonProperty("passed") boolean passed,
            @JsonProperty("reason") String reason) {}

    private final Map<String, ObjectNode> schemas;
    private final Path workspace;
    private final Map<String, Schema> compiled = new ConcurrentHashMap<>();

    public OutcomeValidators(GraphSettings settings, Path workspace) {
        schemas = settings.schemas();
        this.workspace = workspace;
    }

    /** The names of the checks that an outcome must pass, each with its version unless that is 1. */
    public static List<String> neededBy(Outcome outcome) {
        GraphDeclaration.Data data = outcome.data();
        return Stream.concat(
                        Stream.ofNullable(data).map(own -> new Requirement(own.schema(), own.version())),
                        outcome.acceptance().stream()
                                .filter(one -> data == null || !one.validator().equals(OWN_SCHEMA)))
                .map(OutcomeValidators::nameOf)
                .distinct()
                .toList();
    }

    static String nameOf(Requirement requirement) {
        return requirement.validator() + (requirement.version() == 1 ? "" : "@" + requirement.version());
    }

    public Optional<ObjectNode> schema(String name) {
        return Optional.ofNullable(schemas.get(name));
    }

    /** Why a check cannot be made, if it cannot. */
    Optional<String> problem(String name) {
        if (name.equals(ARTIFACTS)) {
            return Optional.empty();
        } else if (!schemas.containsKey(name)) {
            var names = new TreeSet<>(schemas.keySet());
            names.add(ARTIFACTS);
            return Optional.of(GraphRefusal.noneOf(name, "an installed validator or schema", names));
        }
        try {
            compile(name);
            return Optional.empty();
        } catch (RuntimeException e) {
            return Optional.of("graph.schemas." + name + " is not a usable JSON Schema (" + e.getMessage() + ")");
        }
    }

    public List<Verdict> judge(Outcome outcome, JsonNode data, List<String> evidence) {
        return neededBy(outcome).stream()
                .map(name -> {
                    String fault = problem(name)
                            .orElseGet(() -> name.equals(ARTIFACTS) ? faultIn(evidence) : faultIn(data, name));
                    return new Verdict(name, fault.isEmpty(), Texts.cut(fault, 1000));
                })
                .toList();
    }

    private String faultIn(JsonNode data, String schema) {
        return compile(schema).validate(data).stream()
                .limit(10)
                .map(error -> "data" + error.getInstanceLocation() + ": " + error.getMessage())
                .collect(Collectors.joining("; "));
    }

    private String faultIn(List<String> evidence) {
        if (evidence.isEmpty()) {
            return "evidence_refs names no file";
        }
        return evidence.stream()
                .filter(path -> !isWorkspaceFile(path))
                .map(path -> Texts.quote(path) + " is not a file in the workspace")
                .collect(Collectors.joining("; "));
    }

    private boolean isWorkspaceFile(String path) {
        try {
            Path real = workspace.resolve(path).toRealPath();
            return real.startsWith(workspace.toRealPath()) && Files.isRegularFile(real);
        } catch (IOException | InvalidPathException _) {
            return false;
        }
    }

    /** The library fetches no remote reference unless it is told to. */
    private Schema compile(String name) {
        return compiled.computeIfAbsent(name, _ -> {
            Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                    .getSchema(requireNonNull(schemas.get(name)));
            schema.initializeValidators();
            return schema;
        });
    }
}
