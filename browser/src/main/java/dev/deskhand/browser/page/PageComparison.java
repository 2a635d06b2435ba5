package dev.deskhand.browser.page;

import dev.deskhand.core.text.Texts;
import dev.deskhand.ui.outline.OutlineDiff;
import dev.deskhand.ui.outline.OutlineRow;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Compares a page's outline with the one from before some actions, and remembers what came and went between. */
final class PageComparison {
    private static final Pattern NAMED = Pattern.compile("[a-z-]+ " + PageTarget.QUOTED);
    private static final int MOST_GLANCES = 12;
    private static final int MOST_PASSING = 6;
    private static final int LEAD_CHARS = 30;

    private final PageOutline before;
    private final Set<String> passing = new LinkedHashSet<>();
    private int glances;

    PageComparison(PageOutline before) {
        this.before = before;
    }

    static PageOutline outline(PageAccess access) {
        return PageOutline.of(access, null, PageOutline.Detail.COMPARED);
    }

    boolean takesGlances() {
        return glances < MOST_GLANCES;
    }

    /** Notes the messages on show now. Controls that come and go, such as a menu's, are only the way to the result. */
    void glance(PageAccess access) {
        glances++;
        Set<String> known = before.rows().stream().map(OutlineRow::id).collect(Collectors.toSet());
        Set<String> old = namesIn(before);
        outline(access).rows().stream()
                .filter(row -> !PageOutline.hasRef(row) || known.contains(row.id()))
                .flatMap(row -> nameOf(row).stream())
                .filter(name -> !old.contains(name))
                .forEach(passing::add);
    }

    List<String> differences(PageOutline now) {
        return OutlineDiff.between(
                        before.rows(),
                        now.rows().stream().map(row -> withLateChange(row, now)).toList())
                .lines();
    }

    /** A line for what was shown only for a while. */
    Optional<String> cameAndWent(PageOutline now) {
        if (passing.isEmpty()) {
            return Optional.empty();
        }
        // A count or a clock that has moved on is one message.
        Set<String> still = namesIn(now).stream()
                .map(PageComparison::withoutNumbers)
                .collect(Collectors.toCollection(HashSet::new));
        List<String> gone =
                passing.stream().filter(name -> still.add(withoutNumbers(name))).toList();
        String more = gone.size() > MOST_PASSING ? " and " + (gone.size() - MOST_PASSING) + " more" : "";
        return gone.isEmpty()
                ? Optional.empty()
                : Optional.of("* shown meanwhile, and gone again: "
                        + gone.stream().limit(MOST_PASSING).collect(Collectors.joining(", ")) + more);
    }

    /** A long text may change only after the place where its row cuts it. */
    private OutlineRow withLateChange(OutlineRow row, PageOutline now) {
        String was = before.cutTexts().get(row.id());
        String is = now.cutTexts().get(row.id());
        int at = was == null || is == null ? -1 : Arrays.mismatch(was.toCharArray(), is.toCharArray());
        if (is == null || at < 2 * LEAD_CHARS) {
            return row;
        }
        String further = Texts.quote(Texts.wellFormed("…" + is.substring(at - LEAD_CHARS)), 200);
        return new OutlineRow(row.id(), row.depth(), row.text() + " [changed at " + further + "]", row.prominent());
    }

    private static String withoutNumbers(String name) {
        return name.replaceAll("\\d+", "0");
    }

    private static Set<String> namesIn(PageOutline outline) {
        return outline.rows().stream().flatMap(row -> nameOf(row).stream()).collect(Collectors.toSet());
    }

    private static Optional<String> nameOf(OutlineRow row) {
        Matcher named = NAMED.matcher(row.text());
        return named.lookingAt() ? Optional.of(named.group()) : Optional.empty();
    }
}
