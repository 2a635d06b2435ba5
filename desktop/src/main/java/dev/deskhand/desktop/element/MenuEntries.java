package dev.deskhand.desktop.element;

import dev.deskhand.core.text.Texts;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the entries of menus in a tree, however its toolkit nests them, and one among them by its name. */
final class MenuEntries {
    private static final int MOST_LISTED = 60;
    private static final Pattern ELLIPSIS = Pattern.compile("\\s*(\\.\\.\\.|…)$");

    private MenuEntries() {}

    static boolean isEntry(Element element) {
        return element.role() == ElementRole.MENU_ITEM || element.role() == ElementRole.MENU;
    }

    /** The entries of a menu or a menu bar, without those of its submenus. */
    static List<Element> of(Element menu) {
        var entries = new ArrayList<Element>();
        for (Element child : menu.children()) {
            boolean named =
                    !child.name().isEmpty() && (isEntry(child) || child.role().isPressed());
            entries.addAll(named && !isSheetOf(child, menu) ? List.of(child) : of(child));
        }
        return entries;
    }

    /** Some toolkits put a menu's entries into one more menu, the sheet that drops from it. */
    private static boolean isSheetOf(Element child, Element menu) {
        return child.role() == ElementRole.MENU
                && (menu.role() == ElementRole.MENU_ITEM
                        || (menu.children().size() == 1 && child.name().equals(menu.name())));
    }

    /** Those of the menu bars on screen. */
    static List<Element> inBars(Element root) {
        return root.stream()
                .filter(element -> element.role() == ElementRole.MENU_BAR)
                .flatMap(bar -> of(bar).stream())
                .filter(entry -> entry.is(ElementState.VISIBLE))
                .toList();
    }

    /** Those of every open menu. */
    static List<Element> open(Element root) {
        var seen = new HashSet<String>();
        return root.stream()
                .filter(element -> element.role() == ElementRole.MENU)
                .flatMap(menu -> of(menu).stream())
                .filter(entry -> entry.is(ElementState.VISIBLE) && seen.add(entry.id()))
                .toList();
    }

    /** The named controls on screen. In GTK 3 a menu button's menu is no more than some that have just come. */
    static List<Element> controls(Element root) {
        return root.stream()
                .filter(control -> control.role().isPressed() && control.is(ElementState.VISIBLE))
                .filter(control -> !control.name().isEmpty())
                .toList();
    }

    /** Case and closing dots count only where they tell two entries apart. */
    static Optional<Element> named(List<Element> entries, String name) {
        List<Element> usableFirst = entries.stream()
                .sorted(Comparator.comparing(
                        entry -> !entry.is(ElementState.VISIBLE) || !entry.is(ElementState.ENABLED)))
                .toList();
        return Stream.<Function<String, String>>of(
                        text -> text,
                        MenuEntries::plain,
                        text -> ELLIPSIS.matcher(plain(text)).replaceFirst(""))
                .flatMap(form -> usableFirst.stream()
                        .filter(entry -> form.apply(entry.name()).equals(form.apply(name))))
                .findFirst();
    }

    /** By custom, an entry whose name ends in dots asks for more in a dialog. */
    static boolean promisesDialog(Element entry) {
        return ELLIPSIS.matcher(plain(entry.name())).find();
    }

    static String listed(List<Element> entries) {
        List<String> names = entries.stream()
                .map(entry -> Texts.quote(entry.name(), 60))
                .distinct()
                .toList();
        return String.join(", ", names.subList(0, Math.min(names.size(), MOST_LISTED)))
                + (names.size() > MOST_LISTED ? " and more" : "");
    }

    /** Windows puts an entry's shortcut after a tab. */
    private static String plain(String name) {
        return name.split("\t", -1)[0]
                .replace("…", "...")
                .replace('\u00A0', ' ')
                .strip()
                .toLowerCase(Locale.ROOT);
    }
}
