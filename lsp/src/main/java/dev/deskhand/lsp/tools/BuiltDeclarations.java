package dev.deskhand.lsp.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.source.ToolConfigFile;
import dev.deskhand.lsp.workspace.LspCall;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds a TypeScript symbol's copies in the declaration files that its package's build wrote. Other packages import
 * those, so to the server their uses are of another symbol, and would break only at the next build.
 */
record BuiltDeclarations(LspCall lsp, FileOutlines outlines, String name) {
    private static final Pattern SCRIPT = Pattern.compile("(\\.d)?\\.[cm]?[jt]sx?$");
    private static final Pattern DECLARATION_FILE = Pattern.compile("\\.d\\.[cm]?ts$");

    /** {@code resolved} has what the mentions of the name that are not among the symbol's uses lead to. */
    List<SourcePlace> copiesOf(SourcePlace original, Map<SourcePlace, List<SourcePlace>> resolved) {
        Optional<Path> home = packageOf(original.file());
        if (home.isEmpty() || isDeclarationFile(original.file())) {
            return List.of();
        }
        List<SourcePlace> inPackage = resolved.values().stream()
                .flatMap(List::stream)
                .distinct()
                .filter(target -> !lsp.mentions().authored().isForeign(target.file()))
                .filter(target -> packageOf(target.file()).equals(home))
                .toList();
        boolean unique = inPackage.stream()
                .filter(target -> !isDeclarationFile(target.file()) && !target.equals(original))
                .noneMatch(target -> containerOf(target).equals(containerOf(original)));
        return inPackage.stream()
                .filter(target -> isDeclarationFile(target.file()))
                .filter(target -> containerOf(target).equals(containerOf(original)))
                .filter(target -> modulePath(home.get(), target.file()).equals(modulePath(home.get(), original.file()))
                        || (unique && !lsp.mentions().authored().contains(target.file())))
                .toList();
    }

    /**
     * The copies of places that are renamed. A server that knows which source a built file comes from renames the uses
     * of the copy, and yet leaves the copy itself, against which it then checks them.
     */
    List<SourcePlace> mirror(List<SourcePlace> renamed, RemainingMentions remaining) {
        Map<Path, List<SourcePlace>> byFile = renamed.stream()
                .filter(place -> SCRIPT.matcher(place.file().toString()).find())
                .collect(Collectors.groupingBy(SourcePlace::file));
        Set<Path> packages = byFile.keySet().stream()
                .flatMap(file -> packageOf(file).stream())
                .collect(Collectors.toSet());
        if (packages.size() < 2) {
            return List.of();
        }
        Set<Path> mixed = remaining.of(MentionKind.OTHER_SYMBOL, MentionKind.UNEXAMINED).stream()
                .map(SourcePlace::file)
                .collect(Collectors.toSet());
        var copies = new ArrayList<SourcePlace>();
        lsp.mentions()
                .built(name, BuiltDeclarations::isDeclarationFile)
                .forEach((built, text) -> packageOf(built)
                        .flatMap(home -> byFile.keySet().stream()
                                .filter(source -> source.startsWith(home) && !isDeclarationFile(source))
                                .filter(source -> modulePath(home, source).equals(modulePath(home, built)))
                                .findFirst())
                        .ifPresent(source -> text.occurrences(name).stream()
                                .map(range -> new SourcePlace(built, range.getStart()))
                                .filter(copy -> !mixed.contains(source)
                                        || requireNonNull(byFile.get(source)).stream()
                                                .anyMatch(place ->
                                                        containerOf(place).equals(containerOf(copy))))
                                .forEach(copies::add)));
        return copies;
    }

    static boolean isDeclarationFile(Path file) {
        return DECLARATION_FILE.matcher(file.toString()).find();
    }

    private List<String> containerOf(SourcePlace place) {
        return outlines.around(place, name).stream().map(DeclaredSymbol::title).toList();
    }

    /** Without the first folder, such as src or dist, and without the extension. */
    private static String modulePath(Path home, Path file) {
        Path inside = home.relativize(file);
        Path rest = inside.getNameCount() > 1 ? inside.subpath(1, inside.getNameCount()) : inside;
        return SCRIPT.matcher(rest.toString()).replaceFirst("");
    }

    private static Optional<Path> packageOf(Path file) {
        return ToolConfigFile.ancestors(requireNonNull(file.getParent()))
                .filter(folder -> Files.exists(folder.resolve("package.json")))
                .findFirst();
    }
}
