package dev.deskhand.iii.bus;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A kind of event that this worker provides. The engine only passes bindings on; firing is the provider's job. */
public interface TriggerType {
    /** The fields of its registration, {@code id} and {@code description} among them. */
    ObjectNode description();

    /** Takes a binding in place of any with that id, or throws {@link BusError}. It must not block. */
    void bind(String id, JsonNode config, FunctionAddress subscriber);

    void unbind(String id);

    /** The engine replays the bindings that still hold after each connection. */
    void unbindAll();
}
