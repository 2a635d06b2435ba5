package dev.deskhand.ui.keys;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The keys that have a name on every platform. Each answers to its own name and its aliases, in any case. */
public enum NamedKey implements Key {
    CTRL("ctrl", "Control", "controlleft controll ctrlleft ctrll leftctrl lctrl"),
    SHIFT("shift", "Shift", "shiftleft shiftl leftshift lshift"),
    ALT("alt", "Alt", "option opt altleft altl leftalt lalt"),
    META("meta", "Meta", "cmd command super win windows metaleft superl"),
    RIGHT_CTRL("right_ctrl", "ControlRight", "controlr ctrlright ctrlr rightcontrol rctrl"),
    RIGHT_SHIFT("right_shift", "ShiftRight", "shiftr rshift"),
    RIGHT_ALT("right_alt", "AltRight", "altr ralt rightoption"),
    RIGHT_META("right_meta", "MetaRight", "superr rightsuper rightcmd rightwin"),
    ENTER("enter", "Enter", "return"),
    TAB("tab", "Tab", ""),
    SPACE("space", "Space", "spacebar"),
    ESCAPE("escape", "Escape", "esc"),
    BACKSPACE("backspace", "Backspace", ""),
    DELETE("delete", "Delete", "del forwarddelete"),
    INSERT("insert", "Insert", "ins"),
    UP("up", "ArrowUp", "uparrow"),
    DOWN("down", "ArrowDown", "downarrow"),
    LEFT("left", "ArrowLeft", "leftarrow"),
    RIGHT("right", "ArrowRight", "rightarrow"),
    HOME("home", "Home", ""),
    END("end", "End", ""),
    PAGE_UP("page_up", "PageUp", "pgup prior"),
    PAGE_DOWN("page_down", "PageDown", "pgdn pgdown next"),
    PRINT("print", "PrintScreen", "prtsc"),
    CAPS_LOCK("caps_lock", "CapsLock", ""),
    NUM_LOCK("num_lock", "NumLock", ""),
    SCROLL_LOCK("scroll_lock", "ScrollLock", ""),
    PAUSE("pause", "Pause", ""),
    MENU("menu", "ContextMenu", ""),
    F1("f1", "F1", ""),
    F2("f2", "F2", ""),
    F3("f3", "F3", ""),
    F4("f4", "F4", ""),
    F5("f5", "F5", ""),
    F6("f6", "F6", ""),
    F7("f7", "F7", ""),
    F8("f8", "F8", ""),
    F9("f9", "F9", ""),
    F10("f10", "F10", ""),
    F11("f11", "F11", ""),
    F12("f12", "F12", ""),
    KP_0("kp_0", "Numpad0", "keypad0"),
    KP_1("kp_1", "Numpad1", "keypad1"),
    KP_2("kp_2", "Numpad2", "keypad2"),
    KP_3("kp_3", "Numpad3", "keypad3"),
    KP_4("kp_4", "Numpad4", "keypad4"),
    KP_5("kp_5", "Numpad5", "keypad5"),
    KP_6("kp_6", "Numpad6", "keypad6"),
    KP_7("kp_7", "Numpad7", "keypad7"),
    KP_8("kp_8", "Numpad8", "keypad8"),
    KP_9("kp_9", "Numpad9", "keypad9"),
    KP_ADD("kp_add", "NumpadAdd", ""),
    KP_SUBTRACT("kp_subtract", "NumpadSubtract", ""),
    KP_MULTIPLY("kp_multiply", "NumpadMultiply", ""),
    KP_DIVIDE("kp_divide", "NumpadDivide", ""),
    KP_DECIMAL("kp_decimal", "NumpadDecimal", ""),
    KP_ENTER("kp_enter", "NumpadEnter", "");

    /** The names, short enough for an error message. */
    static final String SUMMARY =
            "ctrl shift alt meta (also as right_shift etc.), enter tab space escape backspace delete"
                    + " insert up down left right home end page_up page_down print caps_lock num_lock menu f1..f12 kp_0..kp_9"
                    + " kp_add kp_enter";

    private static final Map<String, NamedKey> BY_NAME = index();

    private final String spelling;
    private final String webName;
    private final String aliases;

    NamedKey(String spelling, String webName, String aliases) {
        this.spelling = spelling;
        this.webName = webName;
        this.aliases = aliases;
    }

    static Optional<NamedKey> named(String name) {
        return Optional.ofNullable(BY_NAME.get(fold(name)));
    }

    /** The name that browsers and Playwright use. */
    public String webName() {
        return webName;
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
