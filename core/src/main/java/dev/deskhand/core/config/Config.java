package dev.deskhand.core.config;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.time.Lazy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The configuration of one workspace at one moment. */
public final class Config {
    /** Blocks that belong to no family of tools. */
    private static final List<String> AGENT_KEYS = List.of("hooks", "copilot", "notifications");

    private final ConfigFile user;
    private final ConfigFile project;
    private final List<ConfigFile> all;
    private final Optional<DocumentNode> lastGoodUser;
    private final Optional<DocumentNode> lastGoodProject;
    private final Lazy<Boolean> trusted;
    private final Map<String, UnaryOperator<ObjectNode>> edits;
    private final Map<String, Record> sections = new ConcurrentHashMap<>();

    /** Reads the files now. Reading creates none. */
    public Config(Path workspace, UserFolders homes) {
        this(workspace, homes, Map.of(), Optional.empty());
    }

    Config(Path workspace, UserFolders homes, Map<String, UnaryOperator<ObjectNode>> edits, Optional<Config> previous) {
        this.edits = edits;
        all = filesOf(workspace, homes).stream().map(ConfigFile::read).toList();
        user = all.get(0);
        project = all.get(1);
        lastGoodUser = user.readable().or(() -> previous.flatMap(Config::lastGoodUser));
        lastGoodProject = project.readable().or(() -> previous.flatMap(Config::lastGoodProject));
        var trust = new WorkspaceTrust(homes);
        trusted = new Lazy<>(() -> projectRequests().isEmpty() || trust.covers(workspace, null, projectRequests()));
    }

    /** The user's file, the project's, and rolebox's two. */
    public static List<Path> filesOf(Path workspace, UserFolders homes) {
        return List.of(
                homes.config().resolve("config.yaml"),
                workspace.resolve(".deskhand/config.json"),
                homes.roleboxConfig().resolve("config.yaml"),
                workspace.resolve(".rolebox/config.json"));
    }

    /** The votes of every file on a key such as {@code computerUse}. A broken file vetoes. */
    public FamilyGate gate(String key) {
        return all.stream().map(file -> file.vote(key)).reduce(FamilyGate.UNDECIDED, FamilyGate::and);
    }

    /** Vetoes a family whose settings are wrong: a misspelt limit must not leave it running without that limit. */
    public FamilyGate gate(ConfigSection<?> section) {
        Stream<String> problems = Stream.of(user, project).flatMap(file -> file.problemIn(section).stream());
        return new FamilyGate(problems.toList(), false);
    }

    /** The user's settings with the project's over them, as far as the project is trusted. */
    public <S extends Record> S section(ConfigSection<S> section) {
        return section.type().cast(sections.computeIfAbsent(section.key(), _ -> merge(section)));
    }

    /** What the project asks for beyond gates, which is what trusting it allows. */
    public ObjectNode projectRequests() {
        return project.root().copyOfMap().removeIf(JsonNode::isValueNode);
    }

    /** The project's file as it now stands, which is what {@link #projectTrusted} speaks of. Empty if it is broken. */
    public DocumentNode project() {
        return project.root();
    }

    /** The user's file; if an edit has broken it, what it said before. None if it has been broken from the start. */
    public Optional<DocumentNode> lastGoodUser() {
        return lastGoodUser;
    }

    /** As {@link #lastGoodUser}. It needs trust of its own, since it may not be what the file now says. */
    public Optional<DocumentNode> lastGoodProject() {
        return lastGoodProject;
    }

    public boolean projectTrusted() {
        return trusted.get();
    }

    /** The files that cannot be read at all, each with its line and the cause. */
    public List<String> problems() {
        return all.stream().flatMap(file -> Stream.ofNullable(file.problem())).toList();
    }

    /** What is written in Deskhand's own files and has no effect. */
    public List<String> warnings(Collection<String> familyKeys) {
        var knownKeys = Stream.concat(familyKeys.stream(), AGENT_KEYS.stream()).toList();
        var warnings = new ArrayList<String>();
        for (ConfigFile file : List.of(user, project)) {
            file.root().expectKeys(knownKeys, unknown -> warnings.add(unknown.sentence()));
        }
        Path misnamed = user.root().file().resolveSibling("config.yml");
        if (Files.exists(misnamed)) {
            warnings.add(misnamed + " is not read; name it config.yaml");
        }
        if (!projectTrusted()) {
            warnings.add(project.root().file() + " can only narrow your settings until you run `deskhand trust` there");
        }
        return warnings;
    }

    private <S extends Record> S merge(ConfigSection<S> section) {
        FamilyGate gate = gate(section);
        if (!gate.open()) {
            throw new Failure(Code.POLICY_DENIED, gate.vetoes().getFirst(), "ask the user to correct that file");
        }
        RecordSchema<S> schema = RecordSchema.of(section.type());
        ObjectNode block =
                edits.getOrDefault(section.key(), UnaryOperator.identity()).apply(user.block(section));
        S own = schema.read(block);
        if (project.block(section).isEmpty()) {
            return own;
        }
        S overlaid = schema.read(Json.overlay(block, project.block(section)));
        return projectTrusted() ? overlaid : section.narrow().apply(own, overlaid);
    }
}
