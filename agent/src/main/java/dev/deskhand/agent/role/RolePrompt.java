package dev.deskhand.agent.role;

import dev.deskhand.core.text.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;

/** What a model is told in order to act as a role. */
public final class RolePrompt {
    private static final int MAX_DESCRIPTION = 400;
    private static final int MAX_LISTED = 100;

    private RolePrompt() {}

    /** The prompt, then where its skills and references are: the model reads those only when it needs them. */
    public static String of(Role role) {
        var text = new StringJoiner("\n\n").add(role.prompt().strip());
        list(
                text,
                "Your skills. Read one's file before you do what it covers:",
                role.skills().stream()
                        .map(skill -> line(skill.name(), skill.description(), skill.file()))
                        .toList());
        list(
                text,
                "Your references:",
                role.references().stream()
                        .map(page -> line(page.name(), page.description(), page.file()))
                        .toList());
        return text.toString().strip();
    }

    private static void list(StringJoiner text, String heading, List<String> lines) {
        if (!lines.isEmpty()) {
            int more = lines.size() - MAX_LISTED;
            text.add(heading + "\n" + String.join("\n", lines.subList(0, Math.min(lines.size(), MAX_LISTED)))
                    + (more > 0 ? "\n- and " + more + " more beside them" : ""));
        }
    }

    private static String line(String name, String description, Path file) {
        return Texts.oneLine("- " + name + " (" + file + ")"
                + (description.isEmpty() ? "" : ": " + Texts.cut(description, MAX_DESCRIPTION)));
    }
}
