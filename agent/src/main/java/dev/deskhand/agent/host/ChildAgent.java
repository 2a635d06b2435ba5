package dev.deskhand.agent.host;

/** A session that another one has started. Its role is empty if it has none. */
public record ChildAgent(String id, Status status, String role) {
    /** How far it has come. */
    public enum Status {
        RUNNING,
        COMPLETED,
        CANCELLED,
        FAILED
    }

    public boolean running() {
        return status == Status.RUNNING;
    }
}
