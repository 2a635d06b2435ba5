package dev.deskhand.agent.role;

import dev.deskhand.core.text.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** What a model is told in order to act as a role. */
public final class RolePrompt {
    private static final int MAX_DESCRIPTION = 400;
    private static final int MAX_LISTED = 100;
    private static final Pattern WITHDRAWN = Pattern.compile("\\b(dispatch\\(|dispatch_output|graph_create)");

    private RolePrompt() {}

    /**
     * The prompt, then its children, and where its skills and references are: the model reads those only when it needs
     * them.
     *
     * @param host empty for an MCP client, which does not say
     */
    public static String of(Role role, String host) {
        var skills = role.skills().stream().map(skill -> line(skill.name(), skill.description(), skill.file()));
        var references = role.references().stream().map(page -> line(page.name(), page.description(), page.file()));
        String text = role.prompt().strip()
                + children(role, host)
                + list("Your skills. Read one's file before you do what it covers:", skills.toList())
                + list("Your references:", references.toList());
        return text.strip();
    }

    /** Pi and DSH cannot start an agent as a role. */
    private static String children(Role role, String host) {
        if (host.equals("pi") || host.equals("dsh")) {
            return "";
        }
        String prefix = host.equals("opencode") ? "" : RoleAgentNames.PREFIX;
        boolean graphs = host.isEmpty() || host.equals("codex");
        var agents = role.children().stream()
                .map(child -> Texts.oneLine("- " + prefix + child.id()
                        + (graphs && child.policy().forbidsWriting()
                                ? " (read-only; in Codex start it by graph_declare, as agent " + child.id() + ")"
                                : "")
                        + (child.description().isEmpty()
                                ? ""
                                : ": " + Texts.cut(child.description(), MAX_DESCRIPTION))));
        var steps = role.collaboration().stream()
                .flatMap(flow -> flow.steps().stream())
                .map(step -> Texts.oneLine("- " + nameOf(step.from()) + " -> " + nameOf(step.to())
                        + (step.label().isEmpty() ? "" : ": " + step.label())));
        String declaration = "\nIn Codex, graph_declare runs this: {version: 3, name: A_NEW_NAME, topology: {name: \""
                + Collaboration.TOPOLOGY
                + "\", prompt: THE_TASK}}. Add agents: [ids] to the topology to run only those.";
        return list("Your sub-agents, by the agent type that starts them:", agents.toList())
                + (!role.children().isEmpty() && role.instructionTexts().anyMatch(WITHDRAWN.asPredicate())
                        ? "\nThere is no dispatch or graph_create tool. Where you are told to use one, start these agents instead."
                        : "")
                + list("Work passes among them so:", steps.toList())
                + (graphs && role.collaboration().isPresent() ? declaration : "");
    }

    private static String nameOf(String id) {
        return id.substring(id.contains(Role.SEPARATOR) ? id.lastIndexOf(Role.SEPARATOR) + Role.SEPARATOR.length() : 0);
    }

    private static String list(String heading, List<String> lines) {
        int more = lines.size() - MAX_LISTED;
        String shown = String.join("\n", lines.subList(0, Math.min(lines.size(), MAX_LISTED)));
        String rest = more > 0 ? "\n- and " + more + " more beside them" : "";
        return lines.isEmpty() ? "" : "\n\n" + heading + "\n" + shown + rest;
    }

    private static String line(String name, String description, Path file) {
        return Texts.oneLine("- " + name + " (" + file + ")"
                + (description.isEmpty() ? "" : ": " + Texts.cut(description, MAX_DESCRIPTION)));
    }
}
