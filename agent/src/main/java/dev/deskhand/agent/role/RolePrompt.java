package dev.deskhand.agent.role;

import dev.deskhand.core.text.Texts;
import java.nio.file.Path;
import java.util.List;

/** What a model is told in order to act as a role. */
public final class RolePrompt {
    private static final int MAX_DESCRIPTION = 400;
    private static final int MAX_LISTED = 100;

    private RolePrompt() {}

    /** The prompt, then where its skills and references are: the model reads those only when it needs them. */
    public static String of(Role role) {
        var skills = role.skills().stream().map(skill -> line(skill.name(), skill.description(), skill.file()));
        var references = role.references().stream().map(page -> line(page.name(), page.description(), page.file()));
        String text = role.prompt().strip()
                + list("Your skills. Read one's file before you do what it covers:", skills.toList())
                + list("Your references:", references.toList());
        return text.strip();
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
