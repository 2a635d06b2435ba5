package dev.deskhand.ui.keys;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The keys that have a name on every platform. Each answers to its own name and its aliases, in any case. */
public enum NamedKey implements Key {
    CTRL("Control", "controlleft controll ctrlleft ctrll leftctrl lctrl"),
    SHIFT("Shift", "shiftleft shiftl leftshift lshift"),
    ALT("Alt", "option opt altleft altl leftalt lalt"),
    META("Meta", "cmd command super win windows metaleft superl"),
    RIGHT_CTRL("ControlRight", "controlr ctrlright ctrlr rightcontrol rctrl"),
    RIGHT_SHIFT("ShiftRight", "shiftr rshift"),
    RIGHT_ALT("AltRight", "altr ralt rightoption"),
    RIGHT_META("MetaRight", "superr rightsuper rightcmd rightwin"),
    ENTER("Enter", "return"),
    TAB("Tab", ""),
    SPACE("Space", "spacebar"),
    ESCAPE("Escape", "esc"),
    BACKSPACE("Backspace", ""),
    DELETE("Delete", "del forwarddelete"),
    INSERT("Insert", "ins"),
    UP("ArrowUp", "uparrow"),
    DOWN("ArrowDown", "downarrow"),
    LEFT("ArrowLeft", "leftarrow"),
    RIGHT("ArrowRight", "rightarrow"),
    HOME("Home", ""),
    END("End", ""),
    PAGE_UP("PageUp", "pgup prior"),
    PAGE_DOWN("PageDown", "pgdn pgdown next"),
    PRINT("PrintScreen", "prtsc"),
    CAPS_LOCK("CapsLock", ""),
    NUM_LOCK("NumLock", ""),
    SCROLL_LOCK("ScrollLock", ""),
    PAUSE("Pause", ""),
    MENU("ContextMenu", ""),
    F1("F1", ""),
    F2("F2", ""),
    F3("F3", ""),
    F4("F4", ""),
    F5("F5", ""),
    F6("F6", ""),
    F7("F7", ""),
    F8("F8", ""),
    F9("F9", ""),
    F10("F10", ""),
    F11("F11", ""),
    F12("F12", ""),
    KP_0("Numpad0", "keypad0"),
    KP_1("Numpad1", "keypad1"),
    KP_2("Numpad2", "keypad2"),
    KP_3("Numpad3", "keypad3"),
    KP_4("Numpad4", "keypad4"),
    KP_5("Numpad5", "keypad5"),
    KP_6("Numpad6", "keypad6"),
    KP_7("Numpad7", "keypad7"),
    KP_8("Numpad8", "keypad8"),
    KP_9("Numpad9", "keypad9"),
    KP_ADD("NumpadAdd", ""),
    KP_SUBTRACT("NumpadSubtract", ""),
    KP_MULTIPLY("NumpadMultiply", ""),
    KP_DIVIDE("NumpadDivide", ""),
    KP_DECIMAL("NumpadDecimal", ""),
    KP_ENTER("NumpadEnter", "");

    /** The names, short enough for an error message. */
    static final String SUMMARY =
            "ctrl shift alt meta (also as right_shift etc.), enter tab space escape backspace delete"
                    + " insert up down left right home end page_up page_down print caps_lock num_lock menu f1..f12 kp_0..kp_9"
                    + " kp_add kp_enter";

    private static final Map<String, NamedKey> BY_NAME = index();

    private final String webName;
    private final String aliases;

    NamedKey(String webName, String aliases) {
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

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static Map<String, NamedKey> index() {
        var index = new HashMap<String, NamedKey>();
        for (NamedKey key : values()) {
            for (String name : (key.name() + " " + key.webName + " " + key.aliases).split(" ")) {
                index.put(fold(name), key);
            }
        }
        return Map.copyOf(index);
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "").replace(" ", "");
    }
}
