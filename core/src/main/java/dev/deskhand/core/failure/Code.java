package dev.deskhand.core.failure;

import java.util.Locale;

/** The kind of a {@link Failure}. Programs match on these names, so none is ever renamed or removed. */
public enum Code {
    INVALID_ARGUMENTS,
    UNKNOWN_TOOL,
    POLICY_DENIED,
    PERMISSION_DENIED,
    PAUSED,
    /** A person has the desktop, or has had it since the caller last looked. */
    TAKEN_OVER,
    TIMEOUT,
    CANCELLED,
    /** The action may or may not have happened, so it must not be repeated blindly. */
    EFFECT_UNKNOWN,
    NOT_SUPPORTED,
    DRIVER_UNAVAILABLE,
    PROTOCOL_ERROR,
    FILE_NOT_FOUND,
    TOO_LARGE,
    STORAGE_ERROR,
    INTERNAL_ERROR,
    RATE_LIMITED,
    /** The shared runtime cannot be started or reached. Nothing was done. */
    RUNTIME_UNAVAILABLE,

    NO_LANGUAGE_SERVER,
    /** A language server did not start, or ended while it was needed. */
    SERVER_FAILED,
    /** A language server understood the request and declined it. */
    SERVER_REFUSED,
    DIAGNOSTICS_UNAVAILABLE,
    INDEX_INCOMPLETE,
    SYMBOL_NOT_FOUND,
    FILE_CHANGED,
    /** An edit would add errors or change what a name means. Nothing was written. */
    UNSAFE_EDIT,

    /** Codex did not start, broke its protocol, or ended while it was needed. */
    CODEX_FAILED,
    /** Codex understood the request and declined it. */
    CODEX_REFUSED,
    NO_SUCH_GRAPH,
    /** A declaration, command or outcome was not stored; the metadata's {@code refusals} say why. */
    GRAPH_REFUSED,

    NO_DISPLAY,
    DISPLAY_LOST,
    UNSUPPORTED_SESSION,
    NO_SUCH_SESSION,
    SESSION_LIMIT,
    SANDBOX_FAILED,
    IMAGE_NOT_FOUND,
    QUOTA_EXCEEDED,
    /** An executor or a cluster cannot be reached. No input was sent. */
    REMOTE_UNREACHABLE,
    REMOTE_REFUSED,
    STALE_SCREENSHOT,
    NO_SUCH_WINDOW,
    WINDOW_NOT_VISIBLE,
    FOCUS_REFUSED,
    WINDOW_REFUSED,
    LAUNCH_FAILED,
    NO_SUCH_APP,
    /** The desktop or the program exposes no elements. */
    NO_TREE,
    INVALID_SELECTOR,

    NO_SUCH_PAGE,
    PAGE_LIMIT,
    DIALOG_OPEN,
    DIALOG_MISSING,
    BROWSER_LAUNCH_FAILED,
    BROWSER_CLOSED,
    NAVIGATION_FAILED,
    SCRIPT_ERROR,
    EXECUTION_CONTEXT_DESTROYED,
    /** The element is there, but is covered, hidden or disabled, or did not take the change. */
    NOT_ACTIONABLE,

    INVALID_TARGET,
    ELEMENT_NOT_FOUND,
    AMBIGUOUS_TARGET,
    STALE_REF;

    /** The name that callers see. */
    public String wireName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
