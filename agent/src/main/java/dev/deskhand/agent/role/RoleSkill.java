package dev.deskhand.agent.role;

import java.nio.file.Path;
import java.util.List;

/**
 * A Markdown file that a model loads when it needs it.
 *
 * @param shared whether it comes from the user's common skills, not from the role's folder
 * @param references the documents in the {@code references} folder beside its {@code SKILL.md}
 */
public record RoleSkill(String name, String description, Path file, boolean shared, List<RoleReference> references) {}
