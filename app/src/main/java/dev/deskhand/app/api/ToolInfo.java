package dev.deskhand.app.api;

/**
 * A tool as a model is told of it.
 *
 * @param name what {@link Deskhand#call(String, java.util.Map)} takes
 * @param description a sentence or two
 * @param inputSchema the JSON Schema of its arguments, as JSON text
 * @param readOnly whether it changes nothing
 */
public record ToolInfo(String name, String description, String inputSchema, boolean readOnly) {}
