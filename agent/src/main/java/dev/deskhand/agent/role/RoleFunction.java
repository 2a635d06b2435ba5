package dev.deskhand.agent.role;

import dev.deskhand.core.document.DocumentNode;

/**
 * Instructions that join the system prompt while they are switched on in a session.
 *
 * @param front its front matter: {@code params}, {@code continue_until}, {@code observe} and the rest
 * @param body with {@code {parameter}} still in it
 */
public record RoleFunction(String name, String description, DocumentNode front, String body) {}
