package dev.deskhand.agent.role;

import java.nio.file.Path;

/** A document that a role may consult. An unlisted one is named for its path in {@code references}, without {@code .md}. */
public record RoleReference(String name, String description, Path file) {}
