package dev.deskhand.lsp.tools;

import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.edit.EditStep;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.LspCall;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;

/** The places that hold a name and are not known to be uses of the symbol, as a reply lists them. */
final class RemainingMentions {
    private static final int MAX_FILES = 10;
    private static final int MAX_LINES = 6;
    private static final int MAX_LINE_CHARS = 100;

    private final LspCall lsp;
    private final String name;
    private final Map<MentionKind, SortedSet<SourcePlace>> places = new EnumMap<>(MentionKind.class);

    RemainingMentions(LspCall lsp, String name) {
        this.lsp = lsp;
        this.name = name;
    }

    void add(MentionKind kind, SourcePlace place) {
        places.computeIfAbsent(kind, _ -> new TreeSet<>()).add(place);
    }

    List<SourcePlace> of(MentionKind... kinds) {
        return Stream.of(kinds)
                .flatMap(kind -> Stream.ofNullable(places.get(kind)).flatMap(Set::stream))
                .toList();
    }

    /** The files in which one is more than a comment. */
    List<Path> sourceFiles() {
        return of(MentionKind.UNRESOLVED, MentionKind.UNEXAMINED, MentionKind.STRING, MentionKind.OTHER_SYMBOL).stream()
                .map(SourcePlace::file)
                .distinct()
                .toList();
    }

    /** Those that are left after an edit, at their new places. */
    RemainingMentions after(EditPlan plan) {
        Map<Path, List<Range>> edited = new HashMap<>();
        for (EditStep step : plan.steps()) {
            if (step instanceof EditStep.Edited(Path file, SourceText _, List<TextEdit> edits)) {
                edited.put(file, edits.stream().map(TextEdit::getRange).toList());
            }
        }
        var left = new RemainingMentions(lsp, name);
        places.forEach((kind, found) -> found.stream()
                .filter(place -> edited.getOrDefault(place.file(), List.of()).stream()
                        .noneMatch(range -> LspRanges.meet(range, place.spanning(""))))
                .forEach(place -> left.add(kind, plan.follow(place))));
        return left;
    }

    /** Marks the answer incomplete if some of them may be uses. */
    void omitDoubtful(String remedy) {
        int doubtful = of(MentionKind.UNRESOLVED).size();
        if (doubtful > 0) {
            lsp.omit(Omission.unread(Texts.count(doubtful, "mention") + " that the server cannot resolve", remedy));
        }
    }

    /** {@code lead} is such as "Other mentions". Empty if there are none. */
    String describe(String lead) {
        var sources = new SourceExcerpts(lsp);
        return places.entrySet().stream()
                .map(group -> group.getValue().size() + " " + group.getKey().description + ":"
                        + list(List.copyOf(group.getValue()), group.getKey().quoted, sources))
                .collect(Collectors.joining("\n", places.isEmpty() ? "" : lead + " of " + name + ":\n", ""));
    }

    private String list(List<SourcePlace> all, int quoted, SourceExcerpts sources) {
        if (all.size() > quoted) {
            return " " + byFile(all);
        }
        return all.stream()
                .map(place -> "\n  " + lsp.name(place.file()) + " L"
                        + place.position().getLine()
                        + sources.textOf(FileUri.of(place.file()))
                                .map(text ->
                                        ": " + Texts.cut(SourceExcerpts.line(text, place.position()), MAX_LINE_CHARS))
                                .orElse(""))
                .distinct()
                .collect(Collectors.joining());
    }

    private String byFile(List<SourcePlace> all) {
        var lines = new TreeMap<Path, SortedSet<Integer>>();
        all.forEach(place -> lines.computeIfAbsent(place.file(), _ -> new TreeSet<>())
                .add(place.position().getLine()));
        return lines.entrySet().stream()
                        .limit(MAX_FILES)
                        .map(file -> file.getValue().stream()
                                .limit(MAX_LINES)
                                .map(line -> " L" + line)
                                .collect(Collectors.joining(
                                        "",
                                        lsp.name(file.getKey()),
                                        file.getValue().size() > MAX_LINES ? " …" : "")))
                        .collect(Collectors.joining(", "))
                + (lines.size() > MAX_FILES ? " and in " + Texts.count(lines.size() - MAX_FILES, "more file") : "");
    }
}
