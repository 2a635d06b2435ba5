package dev.deskhand.drivers.linux.x11.server;

/** The atoms that we use. All are looked up at once, on connecting. */
public enum X11Atom {
    ATOM,
    CLIPBOARD,
    DESKHAND,
    INCR,
    INTEGER,
    PASSWORD_HINT("x-kde-passwordManagerHint"),
    PLAIN_UTF8("text/plain;charset=utf-8"),
    STRING,
    TARGETS,
    TEXT,
    TIMESTAMP,
    UTF8_STRING,
    WM_CHANGE_STATE,
    WM_CLASS,
    WM_DELETE_WINDOW,
    WM_NAME,
    WM_NORMAL_HINTS,
    WM_PROTOCOLS,
    WM_STATE,
    MOTIF_WM_HINTS("_MOTIF_WM_HINTS"),
    GTK_FRAME_EXTENTS,
    NET_ACTIVE_WINDOW,
    NET_CLIENT_LIST,
    NET_CLIENT_LIST_STACKING,
    NET_CLOSE_WINDOW,
    NET_CURRENT_DESKTOP,
    NET_FRAME_EXTENTS,
    NET_MOVERESIZE_WINDOW,
    NET_REQUEST_FRAME_EXTENTS,
    NET_SUPPORTED,
    NET_SUPPORTING_WM_CHECK,
    NET_WM_DESKTOP,
    NET_WM_NAME,
    NET_WM_PID,
    NET_WM_PING,
    NET_WM_STATE,
    NET_WM_STATE_HIDDEN,
    NET_WM_STATE_MAXIMIZED_HORZ,
    NET_WM_STATE_MAXIMIZED_VERT,
    NET_WM_STATE_MODAL,
    NET_WM_STATE_SKIP_TASKBAR,
    NET_WM_WINDOW_TYPE,
    NET_WM_WINDOW_TYPE_DESKTOP,
    NET_WM_WINDOW_TYPE_DND,
    NET_WM_WINDOW_TYPE_DOCK,
    NET_WM_WINDOW_TYPE_DROPDOWN_MENU,
    NET_WM_WINDOW_TYPE_NOTIFICATION,
    NET_WM_WINDOW_TYPE_POPUP_MENU,
    NET_WM_WINDOW_TYPE_SPLASH,
    NET_WM_WINDOW_TYPE_TOOLTIP;

    final String spelling;

    X11Atom() {
        spelling = name().startsWith("NET_") || name().startsWith("GTK_") ? "_" + name() : name();
    }

    X11Atom(String spelling) {
        this.spelling = spelling;
    }
}
