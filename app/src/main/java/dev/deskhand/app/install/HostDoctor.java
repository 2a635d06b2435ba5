package dev.deskhand.app.install;

import dev.deskhand.agent.policy.PolicyRule;
import dev.deskhand.agent.role.Role;
import dev.deskhand.codex.appserver.CodexSetup;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Lazy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What is wrong with Deskhand's set-up in one host, and which parts of a role that host cannot follow. */
public final class HostDoctor {
    private static final int MOST_NAMED = 4;

    /** Those that a host knows without a line in its configuration. */
    private static final Set<String> USUAL_PROVIDERS = Set.of(
            "anthropic",
            "openai",
            "google",
            "google-vertex",
            "azure",
            "amazon-bedrock",
            "deepseek",
            "deepseek-official",
            "github-copilot",
            "groq",
            "mistral",
            "moonshotai",
            "ollama",
            "opencode",
            "openrouter",
            "xai",
            "zai");

    private final InstallTarget host;
    private final HostSetup setup;
    private final Lazy<Optional<CodexSetup>> codex;

    /** {@code codex} asks Codex, and gives nothing where it cannot be asked. */
    public HostDoctor(HostSetup setup, Supplier<Optional<CodexSetup>> codex) {
        this.setup = setup;
        this.codex = new Lazy<>(codex);
        host = setup.host();
    }

    /** Whether the host has that model, as far as can be told. */
    public boolean has(Role.Model model) {
        return switch (host) {
            case CODEX ->
                codex.get()
                        .map(known -> known.has(model))
                        .orElseGet(() -> model.provider().isEmpty() || isProvider(model.provider()));
            case CLAUDE_CODE -> model.name().matches("claude-.*|opus.*|sonnet.*|haiku.*|fable.*|inherit");
            case OPENCODE -> isProvider(model.provider());
            case PI, DSH -> model.provider().isEmpty() || isProvider(model.provider());
            case CURSOR, VSCODE -> true;
        };
    }

    /** What is left of rolebox, and whether Codex runs the hooks. */
    public List<DoctorFinding> ofHost() {
        var findings = new ArrayList<DoctorFinding>();
        for (HostFile file : setup.files()) {
            file.leftoversOf("rolebox")
                    .forEach(place -> findings.add(DoctorFinding.limited(
                            file.path().toString(),
                            "rolebox is still set up under " + place + ", so its tools and hooks run beside ours",
                            "take that entry out")));
        }
        if (host == InstallTarget.CODEX && setup.hooks()) {
            long skipped = codex.get().stream()
                    .flatMap(known -> known.untrustedHooks().stream())
                    .filter(command -> command.contains(" hook codex"))
                    .count();
            if (skipped > 0) {
                findings.add(DoctorFinding.limited(
                        host.title(),
                        "it skips " + skipped
                                + " of Deskhand's hooks, so a role's policy does not hold for its own tools yet",
                        "trust them: enter /hooks in Codex"));
            }
        }
        return findings;
    }

    public List<DoctorFinding> ofRole(Role root) {
        var findings = new ArrayList<DoctorFinding>();
        boolean nativeHooks = host == InstallTarget.CODEX || host == InstallTarget.CLAUDE_CODE;
        boolean adapted = setup.hooks() && host == InstallTarget.OPENCODE;
        BiConsumer<Predicate<Role>, List<String>> check = (affected, words) -> {
            List<String> ids = root.tree().filter(affected).map(Role::id).toList();
            if (!ids.isEmpty()) {
                findings.add(DoctorFinding.limited(host.title(), words.get(0) + " (" + some(ids) + ")", words.get(1)));
            }
        };
        root.tree()
                .flatMap(role -> role.model().stream())
                .distinct()
                .filter(model -> !has(model))
                .forEach(model -> check.accept(
                        role -> role.model().equals(Optional.of(model)),
                        List.of(
                                "it knows no model " + Texts.quote(model.toString(), 100)
                                        + (nativeHooks ? ", so a spawned agent gets its parent's" : "")
                                        + (host == InstallTarget.CODEX ? " and a graph's worker fails" : ""),
                                "name one of its models, or map that name under model_aliases in role_config.yaml")));
        if (!adapted) {
            check.accept(
                    role -> role.equals(root) && role.model().filter(this::has).isPresent(),
                    List.of(
                            "your own session keeps the model that you chose, not the role's",
                            "choose it in " + host.title()));
            check.accept(
                    role -> !role.source().at("temperature").absent()
                            || !role.source().at("top_p").absent(),
                    List.of("it takes no temperature or top_p", "take them out, or use OpenCode"));
        }
        if (!nativeHooks && !adapted) {
            check.accept(
                    role -> !role.equals(root),
                    List.of("it cannot start a child as an agent", "use Codex, Claude Code or OpenCode"));
        }
        if (nativeHooks) {
            check.accept(
                    role -> !role.equals(root) && !role.children().isEmpty(),
                    List.of(
                            "by default an agent that it has started cannot start its own children",
                            host == InstallTarget.CODEX
                                    ? "raise agents.max_depth in config.toml, or have it call graph_declare"
                                    : "make them children of the root role"));
        }
        if (host != InstallTarget.CODEX) {
            check.accept(
                    role -> role.collaboration().isPresent(),
                    List.of("collaboration is only told to the model", "use Codex to run it as a graph"));
        }
        if (!setup.hooks() || host == InstallTarget.CURSOR || host == InstallTarget.VSCODE) {
            String cure = setup.hooks() ? "use a host that has hooks" : "install without --no-hooks";
            check.accept(HostSetup::limitsHostTools, List.of("the policy does not hold for its own tools", cure));
            check.accept(
                    role -> role.equals(root),
                    List.of("functions and Copilot do not run, and hooks see only Deskhand's tools", cure));
            check.accept(
                    role -> host == InstallTarget.CLAUDE_CODE && role.equals(root),
                    List.of("it cuts the prompt after about 1,000 characters", cure));
        } else if (host == InstallTarget.CODEX || host == InstallTarget.OPENCODE) {
            check.accept(
                    role -> role.policy().rules().anyMatch(rule -> rule.verdict() == PolicyRule.Verdict.ASK),
                    List.of("Deskhand cannot have it ask you, so ask denies", "write allow or deny"));
        }
        return findings;
    }

    private boolean isProvider(String name) {
        Path models = host.file(setup.environment()).resolveSibling("models.json");
        Stream<HostFile> files = host == InstallTarget.PI
                ? Stream.of(new HostFile(host, models, new JsonFormat("providers"), setup.environment()))
                : setup.files().stream();
        return USUAL_PROVIDERS.contains(name) || files.anyMatch(file -> file.declaresProvider(name));
    }

    private static String some(List<String> ids) {
        return String.join(", ", ids.subList(0, Math.min(ids.size(), MOST_NAMED)))
                + (ids.size() > MOST_NAMED ? " and " + (ids.size() - MOST_NAMED) + " more" : "");
    }
}
