package dev.deskhand.app.install;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A format that keeps its servers by name under one top-level key. */
interface ServersFormat extends HostFileFormat {
    String container();

    @Override
    default JsonNode entryIn(JsonNode document) {
        return document.path(container()).path(NAME);
    }

    @Override
    default JsonNode restOf(JsonNode document) {
        JsonNode rest = document.deepCopy();
        if (rest instanceof ObjectNode root
                && root.get(container()) instanceof ObjectNode servers
                && servers.without(NAME).isEmpty()) {
            root.remove(container());
        }
        return rest;
    }
}
