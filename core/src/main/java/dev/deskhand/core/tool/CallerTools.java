package dev.deskhand.core.tool;

import tools.jackson.databind.JsonNode;

/** The tools that one caller has, for tools that call tools. */
public interface CallerTools {
    /** The tool, or a failure that says why this caller has none of that name. */
    Tool<?> named(String name);

    /** Runs a step of another call, through every interceptor and within that call's deadline. */
    Result runStep(String name, JsonNode arguments, Call parent);
}
