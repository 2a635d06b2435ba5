package dev.deskhand.lsp.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.layout.CodeScanner;
import dev.deskhand.lsp.layout.ObjectLiterals;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.server.ServerReadiness;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.LspCall;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** Asks a server for a symbol's uses, and then accounts for every other place in the workspace that holds its name. */
final class SymbolUseSearch {
    /** Of the files in which the server is asked about each mention; more if it opens them lazily. */
    private static final int MAX_PROBED_FILES = 60;

    private static final int MAX_PROBED_LAZILY = 400;
    private static final int MAX_PROBES = 3_000;

    private final DocumentQuery query;
    private final LspCall lsp;
    private final FileOutlines outlines;
    private final Finder finder;
    private final SourcePlace start;
    private final String name;
    private final List<SourcePlace> seeds = new ArrayList<>();
    private final Set<SourcePlace> declarations = new LinkedHashSet<>();
    private final Set<Location> references = new LinkedHashSet<>();
    private final Map<Path, List<Range>> covered = new HashMap<>();

    /** The uses in strings that spell out the symbol's import path. */
    private final List<SourcePlace> inPaths = new ArrayList<>();

    /** Asks the server for the uses of the symbol at a seed. */
    interface Finder {
        List<Location> from(SourcePlace seed, String name, Set<SourcePlace> declarations);
    }

    SymbolUseSearch(DocumentQuery query, Position at, FileOutlines outlines, Finder finder) {
        this.finder = finder;
        this.query = query;
        this.outlines = outlines;
        lsp = query.lsp();
        start = new SourcePlace(query.document().path(), at);
        String word = query.text().wordAt(at);
        name = SymbolLocator.hasSigils(start.file()) ? word.replaceFirst("^\\$", "") : word;
    }

    /** @param widens also takes in the members that share a use with the symbol, as those of a union's types do */
    SymbolUses run(boolean widens) {
        lsp.awaitReady(query.server(), ServerReadiness.INDEXED);
        declare(start);
        Optional<SourcePlace> home = declarations.stream().findFirst();
        Optional<SourcePlace> fixture = home.filter(place -> PythonOverrides.applies(place.file()))
                .flatMap(place -> PytestFixtures.askedForBy(place, new PythonParameters(query, outlines, name)));
        if (fixture.isPresent()) {
            SourcePlace there = fixture.get();
            return new SymbolUseSearch(query.about(there.file()), there.position(), outlines, finder).run(widens);
        }
        SymbolReach reach = home.map(place -> SymbolReach.of(
                        outlines, place, name, query.about(place.file()).text()))
                .orElse(new SymbolReach.Member());
        NavigableMap<Path, SourceText> texts = filesWithin(reach);
        query.bring(texts.keySet());
        search(start);
        if (reach instanceof SymbolReach.Local && !covered.keySet().stream().allMatch(start.file()::equals)) {
            reach = new SymbolReach.Member();
            texts = filesWithin(reach);
            query.bring(texts.keySet());
            search(start);
        }

        Optional<PythonOverrides> overrides =
                reach instanceof SymbolReach.Member && PythonOverrides.applies(start.file())
                        ? Optional.of(new PythonOverrides(query, outlines, name, declarations))
                        : Optional.empty();
        overrides.ifPresent(found -> found.family().stream().filter(this::isOwn).forEach(this::adopt));

        if (!(reach instanceof SymbolReach.Local) && PythonOverrides.applies(start.file())) {
            var parameters = new PythonParameters(query, outlines, name);
            var fixtures = new PytestFixtures(parameters, texts);
            home.filter(this::isOwn).ifPresent(place -> {
                parameters.namesakesOf(place).forEach(this::adopt);
                fixtures.namesakesOf(place).stream()
                        .filter(other -> !isCovered(other))
                        .forEach(this::search);
            });
        }

        var remaining = new RemainingMentions(lsp, name);
        Map<SourcePlace, List<SourcePlace>> resolved = probe(texts, reach, remaining);
        if (widens && reach instanceof SymbolReach.Member) {
            adoptAlternatives(texts, resolved);
        }
        home.ifPresent(place -> new BuiltDeclarations(lsp, outlines, name)
                .copiesOf(place, resolved)
                .forEach(this::adopt));
        var strays = new ArrayList<>(inPaths);
        inPaths.forEach(place -> references.add(new Location(FileUri.of(place.file()), place.spanning(name))));
        boolean optional = home.filter(this::isOptional).isPresent();
        resolved.forEach((place, targets) -> {
            if (isCovered(place)) {
                return;
            } else if (!targets.isEmpty() && declarations.containsAll(targets)) {
                strays.add(place);
                references.add(new Location(FileUri.of(place.file()), place.spanning(name)));
            } else {
                boolean doubtful = targets.isEmpty() || (optional && isLooseKey(place, targets));
                remaining.add(doubtful ? MentionKind.UNRESOLVED : MentionKind.OTHER_SYMBOL, place);
            }
        });
        return new SymbolUses(name, reach, seeds, declarations, List.copyOf(references), strays, remaining, overrides);
    }

    private boolean isOptional(SourcePlace declaration) {
        SourceText text = query.about(declaration.file()).text();
        return Stream.of("?:", "?(")
                .anyMatch(mark -> text.content().startsWith(name + mark, text.offset(declaration.position())));
    }

    /** An object without a declared type fits with or without an optional key, so no error would tell of this use. */
    private boolean isLooseKey(SourcePlace place, List<SourcePlace> targets) {
        SourceText text = requireNonNull(lsp.mentions().of(name).get(place.file()));
        int offset = text.offset(place.position());
        boolean shorthand = !text.content().startsWith(name + ":", offset);
        return targets.size() == 1
                && (shorthand || targets.contains(place))
                && ObjectLiterals.isKey(text.content(), offset);
    }

    private NavigableMap<Path, SourceText> filesWithin(SymbolReach reach) {
        if (reach instanceof SymbolReach.Local) {
            return new TreeMap<>(Map.of(start.file(), query.text()));
        }
        var texts = new TreeMap<>(lsp.mentions().of(name));
        if (reach instanceof SymbolReach.Parameter(String function) && !isGivenKeywords(function)) {
            texts.values().removeIf(text -> !text.mentions(function));
        }
        return texts;
    }

    /** Whether a Python function is called with {@code **}, so that a keyword can reach it through another. */
    private boolean isGivenKeywords(String function) {
        Pattern call = Pattern.compile(
                "(?<!def )\\b" + Pattern.quote(function) + "\\((?:[^()*]++|\\*(?!\\*)|\\([^()]*+\\))*+\\*\\*");
        return PythonOverrides.applies(start.file())
                && lsp.mentions().of(function).values().stream()
                        .anyMatch(text -> call.matcher(text.content()).find());
    }

    private void declare(SourcePlace place) {
        for (SourcePlace target : query.about(place.file()).definitions(place.position())) {
            Failure.tolerating(() -> SourceFile.read(target.file()).text().wordAt(target.position()))
                    .filter(name::equals)
                    .ifPresent(_ -> declarations.add(target));
        }
    }

    /** Takes in a declaration that must go with the symbol, although the server sees it as another. */
    private void adopt(SourcePlace declaration) {
        declarations.add(declaration);
        if (!isCovered(declaration)) {
            search(declaration);
        }
    }

    /** {@code resolved} is what the other mentions lead to; without one that is declared here there is no alternative. */
    private void adoptAlternatives(NavigableMap<Path, SourceText> texts, Map<SourcePlace, List<SourcePlace>> resolved) {
        Set<SourcePlace> others = resolved.values().stream()
                .flatMap(List::stream)
                .filter(resolved::containsKey)
                .collect(Collectors.toCollection(TreeSet::new));
        var probed = new HashSet<SourcePlace>();
        int known = 0;
        while (known < references.size() && !others.stream().allMatch(this::isCovered)) {
            known = references.size();
            Set<Path> files = covered.keySet().stream()
                    .filter(texts::containsKey)
                    .sorted()
                    .limit(MAX_PROBED_FILES)
                    .collect(Collectors.toSet());
            for (Location use : List.copyOf(references)) {
                SourcePlace.of(use)
                        .filter(place ->
                                files.contains(place.file()) && probed.size() < MAX_PROBES && probed.add(place))
                        .filter(place -> isAfterDot(requireNonNull(texts.get(place.file())), place))
                        .ifPresent(place -> query.about(place.file()).definitions(place.position()).stream()
                                .filter(others::contains)
                                .forEach(this::adopt));
            }
        }
    }

    private static boolean isAfterDot(SourceText text, SourcePlace place) {
        return text.content().startsWith(".", text.offset(place.position()) - 1);
    }

    private void search(SourcePlace seed) {
        if (!seeds.contains(seed)) {
            seeds.add(seed);
        }
        for (Location use : finder.from(seed, name, declarations)) {
            if (references.add(new Location(FileUri.canonical(use.getUri()), use.getRange()))) {
                SourcePlace.of(use)
                        .ifPresent(place -> covered.computeIfAbsent(place.file(), _ -> new ArrayList<>())
                                .add(use.getRange()));
            }
        }
    }

    private boolean isOwn(SourcePlace place) {
        return !lsp.mentions().authored().isForeign(place.file());
    }

    private boolean isCovered(SourcePlace place) {
        return covered.getOrDefault(place.file(), List.of()).stream()
                .anyMatch(range -> LspRanges.meet(range, place.spanning("")));
    }

    /** What each uncovered mention in code resolves to. All others go to {@code remaining}. */
    private Map<SourcePlace, List<SourcePlace>> probe(
            NavigableMap<Path, SourceText> texts, SymbolReach reach, RemainingMentions remaining) {
        var resolved = new TreeMap<SourcePlace, List<SourcePlace>>();
        int filesLeft = query.server().opensLazily() ? MAX_PROBED_LAZILY : MAX_PROBED_FILES;
        Deadline time = lsp.deadline().within(lsp.timeouts().indexing());
        for (Path file : texts.keySet()) {
            List<SourcePlace> inCode = sort(file, requireNonNull(texts.get(file)), reach, remaining);
            if (inCode.isEmpty()) {
                continue;
            } else if (filesLeft-- <= 0
                    || resolved.size() + inCode.size() > MAX_PROBES
                    || time.expired()
                    || !query.server().offers(LspFeature.DEFINITION)) {
                inCode.forEach(place -> remaining.add(MentionKind.UNEXAMINED, place));
                continue;
            }
            DocumentQuery there = query.about(file);
            inCode.forEach(place -> resolved.put(place, there.definitions(place.position())));
        }
        return resolved;
    }

    /** The file's uncovered mentions that are code. A string counts as code after a brace, which may interpolate. */
    private List<SourcePlace> sort(Path file, SourceText text, SymbolReach reach, RemainingMentions remaining) {
        var scanner = new Lazy<>(() -> new CodeScanner(text.content(), LanguageServerSpec.extensionOf(file)));
        var inCode = new ArrayList<SourcePlace>();
        for (Range range : text.occurrences(name)) {
            var place = new SourcePlace(file, range.getStart());
            int offset = text.offset(range.getStart());
            boolean sigil = text.content().startsWith("$", offset - 1);
            boolean given = file.equals(start.file()) && LspRanges.meet(range, start.spanning(""));
            if (given || isCovered(place) || (sigil && !SymbolLocator.hasSigils(file))) {
                continue;
            }
            String before = text.line(range.getStart().getLine())
                    .substring(0, range.getStart().getCharacter());
            if (EmbeddedCode.isIn(file, text, query.server())) {
                remaining.add(MentionKind.UNRESOLVED, place);
            } else if (isInImportPath(file, text.content(), offset, reach)) {
                inPaths.add(place);
            } else if (!query.server().isSource(file) || scanner.get().inComment(offset)) {
                remaining.add(MentionKind.TEXT, place);
            } else if (scanner.get().inString(offset) && !sigil && before.lastIndexOf('{') <= before.lastIndexOf('}')) {
                boolean lookedUp = (reach instanceof SymbolReach.Member || reach instanceof SymbolReach.TopLevel)
                        && (NamingStrings.isLookedUp(text.content(), offset, name)
                                || (reach instanceof SymbolReach.Member
                                        && NamingStrings.isMemberKey(file, text.content(), offset, name)));
                remaining.add(lookedUp ? MentionKind.UNRESOLVED : MentionKind.STRING, place);
            } else {
                inCode.add(place);
            }
        }
        return inCode;
    }

    private boolean isInImportPath(Path file, String text, int offset, SymbolReach reach) {
        if (!PythonOverrides.applies(start.file())
                || !(query.server().isSource(file) || file.endsWith("pyproject.toml"))) {
            return false;
        }
        return switch (reach) {
            case SymbolReach.TopLevel _ ->
                declarations.stream()
                                .allMatch(place -> outlines.parent(place, name).isEmpty())
                        && NamingStrings.leadsThrough(text, offset, covered.keySet(), List.of());
            case SymbolReach.Member _ ->
                declarations.stream()
                        .filter(this::isOwn)
                        .anyMatch(place -> outlines.parent(place, name)
                                .filter(owner -> NamingStrings.leadsThrough(
                                        text, offset, List.of(place.file()), List.of(owner.simpleName())))
                                .isPresent());
            case SymbolReach.Local _, SymbolReach.Parameter _ -> false;
        };
    }
}
