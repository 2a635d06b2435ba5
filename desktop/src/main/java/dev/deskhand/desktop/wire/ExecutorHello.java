package dev.deskhand.desktop.wire;

/**
 * What Deskhand's executor adds to its answer to {@code version}, under {@link #KEY}.
 *
 * @param wire the revision of the requests; one that a peer does not know makes it fall back to cua's commands
 * @param run differs with each start of the executor, whose desktop may then be another
 * @param permissions whether its system asks the user for any
 */
public record ExecutorHello(
        int wire, String platform, boolean damage, boolean readsPointer, String run, boolean permissions) {
    public static final String KEY = "deskhand";
    public static final int WIRE = 1;
}
