package dev.deskhand.codex.graph;

/** A graph's name, which is its own within one workspace. */
public record GraphId(String workspace, String name) {}
