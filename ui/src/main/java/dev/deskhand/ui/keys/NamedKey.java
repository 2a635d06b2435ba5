package dev.deskhand.ui.keys;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The keys that have a name on every platform. Each answers to its own name and its aliases, in any case. */
public enum NamedKey implements Key {
    CTRL("ctrl", "Control", 0x11, "controlleft controll ctrlleft ctrll leftctrl lctrl"),
    SHIFT("shift", "Shift", 0x10, "shiftleft shiftl leftshift lshift"),
    ALT("alt", "Alt", 0x12, "option opt altleft altl leftalt lalt"),
    META("meta", "Meta", 0x5B, "cmd command super win windows metaleft superl"),
    RIGHT_CTRL("right_ctrl", "ControlRight", 0x11, "controlr ctrlright ctrlr rightcontrol rctrl"),
    RIGHT_SHIFT("right_shift", "ShiftRight", 0x10, "shiftr rshift"),
    RIGHT_ALT("right_alt", "AltRight", 0x12, "altr ralt rightoption"),
    RIGHT_META("right_meta", "MetaRight", 0x5C, "superr rightsuper rightcmd rightwin"),
    ENTER("enter", "Enter", 0x0D, "return"),
    TAB("tab", "Tab", 0x09, ""),
    SPACE("space", "Space", 0x20, "spacebar"),
    ESCAPE("escape", "Escape", 0x1B, "esc"),
    BACKSPACE("backspace", "Backspace", 0x08, ""),
    DELETE("delete", "Delete", 0x2E, "del forwarddelete"),
    INSERT("insert", "Insert", 0x2D, "ins"),
    UP("up", "ArrowUp", 0x26, "uparrow"),
    DOWN("down", "ArrowDown", 0x28, "downarrow"),
    LEFT("left", "ArrowLeft", 0x25, "leftarrow"),
    RIGHT("right", "ArrowRight", 0x27, "rightarrow"),
    HOME("home", "Home", 0x24, ""),
    END("end", "End", 0x23, ""),
    PAGE_UP("page_up", "PageUp", 0x21, "pgup prior"),
    PAGE_DOWN("page_down", "PageDown", 0x22, "pgdn pgdown next"),
    PRINT("print", "PrintScreen", 0x2C, "prtsc"),
    CAPS_LOCK("caps_lock", "CapsLock", 0x14, ""),
    NUM_LOCK("num_lock", "NumLock", 0x90, ""),
    SCROLL_LOCK("scroll_lock", "ScrollLock", 0x91, ""),
    PAUSE("pause", "Pause", 0x13, ""),
    MENU("menu", "ContextMenu", 0x5D, ""),
    F1("f1", "F1", 0x70, ""),
    F2("f2", "F2", 0x71, ""),
    F3("f3", "F3", 0x72, ""),
    F4("f4", "F4", 0x73, ""),
    F5("f5", "F5", 0x74, ""),
    F6("f6", "F6", 0x75, ""),
    F7("f7", "F7", 0x76, ""),
    F8("f8", "F8", 0x77, ""),
    F9("f9", "F9", 0x78, ""),
    F10("f10", "F10", 0x79, ""),
    F11("f11", "F11", 0x7A, ""),
    F12("f12", "F12", 0x7B, ""),
    KP_0("kp_0", "Numpad0", 0x60, "keypad0"),
    KP_1("kp_1", "Numpad1", 0x61, "keypad1"),
    KP_2("kp_2", "Numpad2", 0x62, "keypad2"),
    KP_3("kp_3", "Numpad3", 0x63, "keypad3"),
    KP_4("kp_4", "Numpad4", 0x64, "keypad4"),
    KP_5("kp_5", "Numpad5", 0x65, "keypad5"),
    KP_6("kp_6", "Numpad6", 0x66, "keypad6"),
    KP_7("kp_7", "Numpad7", 0x67, "keypad7"),
    KP_8("kp_8", "Numpad8", 0x68, "keypad8"),
    KP_9("kp_9", "Numpad9", 0x69, "keypad9"),
    KP_ADD("kp_add", "NumpadAdd", 0x6B, ""),
    KP_SUBTRACT("kp_subtract", "NumpadSubtract", 0x6D, ""),
    KP_MULTIPLY("kp_multiply", "NumpadMultiply", 0x6A, ""),
    KP_DIVIDE("kp_divide", "NumpadDivide", 0x6F, ""),
    KP_DECIMAL("kp_decimal", "NumpadDecimal", 0x6E, ""),
    KP_ENTER("kp_enter", "NumpadEnter", 0x0D, "");

    /** The names, short enough for an error message. */
    static final String SUMMARY =
            "ctrl shift alt meta (also as right_shift etc.), enter tab space escape backspace delete"
                    + " insert up down left right home end page_up page_down print caps_lock num_lock menu f1..f12 kp_0..kp_9"
                    + " kp_add kp_enter";

    private static final Map<String, NamedKey> BY_NAME = index();

    private final String spelling;
    private final String webName;
    private final int keyCode;
    private final String aliases;

    NamedKey(String spelling, String webName, int keyCode, String aliases) {
        this.spelling = spelling;
        this.webName = webName;
        this.keyCode = keyCode;
        this.aliases = aliases;
    }

    static Optional<NamedKey> named(String name) {
        return Optional.ofNullable(BY_NAME.get(fold(name)));
    }

    /** The name that browsers and Playwright use. */
    public String webName() {
        return webName;
    }

    /** The {@code keyCode} of browsers, which is the virtual key of Windows. Both Shifts share one, as do Ctrls and Alts. */
    public int keyCode() {
        return keyCode;
    }

    public boolean isModifier() {
        return compareTo(RIGHT_META) <= 0;
    }

    /** The name in replies, and on the wire to an executor. */
    @Override
    public String toString() {
        return spelling;
    }

    private static Map<String, NamedKey> index() {
        var index = new HashMap<String, NamedKey>();
        for (NamedKey key : values()) {
            for (String name : (key.spelling + " " + key.webName + " " + key.aliases).split(" ")) {
                index.put(fold(name), key);
            }
        }
        return Map.copyOf(index);
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "").replace(" ", "");
    }
}
