package dev.deskhand.codex.worker;

import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleReference;
import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.agent.role.RoleSkill;
import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.Documents;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import java.io.File;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The skills, functions and references that a worker may read: those of its root role's tree. */
final class RoleLibrary {
    enum Kind {
        SKILL,
        FUNCTION,
        REFERENCE,
        ALL
    }

    enum Format {
        MARKDOWN,
        JSON
    }

    record Named(
            @Arg String name,

            @Arg(value = "Characters to skip", orElse = "0", min = 0)
            int offset) {}

    record Typed(@Inline Named named, @Arg Kind type) {}

    record Scope(@Arg(min = 0) @Nullable String roleId) {}

    record TextQuery(
            @Arg(max = 1000) String query,
            @Arg(orElse = "false") boolean caseSensitive,
            @Arg(orElse = "10", min = 1, max = 50) int limit,
            @Arg(orElse = "2", min = 0, max = 10) int contextLines,
            @Inline Scope scope,
            @Arg(orElse = "markdown") Format format) {}

    record AssetQuery(
            @Arg(max = 1000) String query,
            @Arg(orElse = "all") Kind type,
            @Inline Scope scope,
            @Arg(orElse = "20", min = 1, max = 50) int limit,
            @Arg(orElse = "markdown") Format format) {}

    /** @param about where it comes from, in lines */
    private record Asset(Kind kind, String name, String description, Role owner, String about, Supplier<String> text) {
        FoundAsset found() {
            return new FoundAsset(kind.name().toLowerCase(Locale.ROOT), name, owner.id(), description);
        }
    }

    private record FoundLine(String name, int line, String text) {}

    private record FoundAsset(String type, String name, String owner, String description) {}

    private final Role role;
    private final Role root;
    private final RoleSet roles;
    private final Map<List<Object>, Asset> assets = new LinkedHashMap<>();

    /** Of two with one name, that of the deeper role wins, and at one depth the worker's own. */
    RoleLibrary(Role role, RoleSet roles) {
        this.role = role;
        this.roles = roles;
        root = roles.rootOf(role);
        root.tree()
                .sorted(Comparator.<Role>comparingInt(one -> one.id().split(Role.SEPARATOR).length)
                        .thenComparing(one -> one.id().equals(role.id())))
                .forEach(this::addAll);
    }

    boolean has(Kind kind) {
        return of(kind).findAny().isPresent();
    }

    /** The worker's own skills and references, for its instructions. */
    String catalogue() {
        return Stream.concat(
                        role.skills().stream()
                                .filter(_ -> role.policy().allows("load_role_skill"))
                                .map(skill -> "- load_role_skill " + skill.name() + ": " + skill.description()),
                        role.references().stream()
                                .filter(_ -> role.policy().allows("load_reference"))
                                .map(one -> "- load_reference " + one.name() + ": " + one.description()))
                .map(Texts::oneLine)
                .collect(Collectors.joining("\n"));
    }

    String read(Kind kind, Named wanted) {
        String name = wanted.name();
        Asset asset = of(kind).filter(one -> one.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Failure.invalid(
                        Texts.quote(name, 128) + " is not among those that you can read",
                        "they are: " + Texts.cut(of(kind).map(Asset::name).collect(Collectors.joining(", ")), 4000)));
        String whole = "# " + asset.name() + "\nOwner: " + asset.owner().id() + "\nDescription: " + asset.description()
                + asset.about() + "\n\n" + asset.text().get();
        return Result.of("", TextExcerpt.of(whole, wanted.offset(), TextExcerpt.DEFAULT_CHARS))
                .text();
    }

    String searchReferences(TextQuery search) {
        int anyCase = search.caseSensitive() ? 0 : Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;
        Pattern wanted = Pattern.compile(search.query(), Pattern.LITERAL | anyCase);
        Stream<FoundLine> hits = within(search.scope(), Kind.REFERENCE).flatMap(asset -> {
            List<String> lines = asset.text()
                    .get()
                    .lines()
                    .map(line -> Texts.cut(line, 2000))
                    .toList();
            return IntStream.range(0, lines.size())
                    .filter(i -> wanted.matcher(lines.get(i)).find())
                    .mapToObj(i -> {
                        int end = Math.min(lines.size(), i + search.contextLines() + 1);
                        List<String> context = lines.subList(Math.max(0, i - search.contextLines()), end);
                        return new FoundLine(asset.name(), i + 1, String.join("\n", context));
                    });
        });
        return shown(
                hits.limit(search.limit()).toList(),
                search.format(),
                hit -> "### " + hit.name() + ", line " + hit.line() + "\n" + hit.text());
    }

    /** Those with more of the words in their name come first. */
    String searchAssets(AssetQuery search) {
        List<String> words = List.of(search.query().toLowerCase(Locale.ROOT).split("\\s+"));
        Function<String, Long> found = text ->
                words.stream().filter(text.toLowerCase(Locale.ROOT)::contains).count();
        List<FoundAsset> hits = within(search.scope(), search.type())
                .filter(asset -> found.apply(asset.name() + " " + asset.description()) == words.size())
                .sorted(Comparator.comparingLong(asset -> -found.apply(asset.name())))
                .limit(search.limit())
                .map(Asset::found)
                .toList();
        return shown(hits, search.format(), hit -> "- " + hit.type() + " " + hit.name() + ": " + hit.description());
    }

    String validate(Scope scope) {
        Optional<Role> named =
                root.tree().filter(one -> one.id().equals(scope.roleId())).findFirst();
        String prefix = named.orElse(root).folder() + File.separator;
        String problems = roles.findings().stream()
                .filter(finding -> finding.level() != DoctorFinding.Level.OK
                        && finding.subject().contains(prefix))
                .map(finding -> "- " + finding.subject() + ": " + finding.detail())
                .collect(Collectors.joining("\n"));
        return problems.isEmpty() ? "No problems were found when the role was loaded." : problems;
    }

    private static <T> String shown(List<T> hits, Format format, Function<T, String> markdown) {
        if (format == Format.JSON) {
            return Json.write(hits);
        }
        return hits.isEmpty() ? "No matches." : hits.stream().map(markdown).collect(Collectors.joining("\n"));
    }

    private Stream<Asset> of(Kind kind) {
        return assets.values().stream().filter(asset -> kind == Kind.ALL || asset.kind() == kind);
    }

    private Stream<Asset> within(Scope scope, Kind kind) {
        return of(kind).filter(
                        asset -> scope.roleId() == null || asset.owner().id().equals(scope.roleId()));
    }

    private void addAll(Role owner) {
        for (RoleSkill skill : owner.skills()) {
            skill.references().forEach(reference -> add(reference, owner));
            String listed = skill.references().stream().map(RoleReference::name).collect(Collectors.joining(", "));
            String about = "\nScope: " + (skill.shared() ? "shared" : "role") + "\nPath: " + skill.file()
                    + (listed.isEmpty() ? "" : "\nReferences: " + listed);
            add(new Asset(Kind.SKILL, skill.name(), skill.description(), owner, about, () -> textOf(skill.file())));
        }
        owner.references().forEach(reference -> add(reference, owner));
        owner.functions()
                .forEach(function -> add(
                        new Asset(Kind.FUNCTION, function.name(), function.description(), owner, "", function::body)));
    }

    private void add(RoleReference reference, Role owner) {
        String about = "\nScope: role\nPath: " + reference.file();
        Supplier<String> text = () -> textOf(reference.file());
        add(new Asset(Kind.REFERENCE, reference.name(), reference.description(), owner, about, text));
    }

    private void add(Asset asset) {
        assets.put(List.of(asset.kind(), asset.name()), asset);
    }

    private static String textOf(Path file) {
        try {
            return Documents.text(file);
        } catch (DocumentException e) {
            throw new Failure(Code.FILE_NOT_FOUND, file + ": " + e.finding().detail(), "do without it", e);
        }
    }
}
