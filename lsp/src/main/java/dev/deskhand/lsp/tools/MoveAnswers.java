package dev.deskhand.lsp.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.imports.FileMove;
import dev.deskhand.lsp.imports.ImportMender;
import dev.deskhand.lsp.imports.ScriptPathMender;
import dev.deskhand.lsp.layout.CodeScanner;
import dev.deskhand.lsp.server.LspFeature;
import dev.deskhand.lsp.server.ServerReadiness;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.DocumentQuery;
import dev.deskhand.lsp.workspace.EditReach;
import dev.deskhand.lsp.workspace.EditWriter;
import dev.deskhand.lsp.workspace.LspCall;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CreateFile;
import org.eclipse.lsp4j.FileRename;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.RenameFile;
import org.eclipse.lsp4j.RenameFilesParams;
import org.eclipse.lsp4j.ResourceOperation;
import org.eclipse.lsp4j.SnippetTextEdit;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Moving a file or a folder, and mending the imports of it and in it. */
final class MoveAnswers {
    private final LspCall lsp;
    private final EditWriter writer;
    private final DocumentQuery query;
    private final FileMove move;

    /** The files that are moved, and those that hold the name of what is. */
    private final SortedMap<Path, SourceText> concerned = new TreeMap<>();

    private boolean mended;

    private MoveAnswers(EditWriter writer, FileMove move) {
        this.writer = writer;
        this.move = move;
        query = writer.query();
        lsp = query.lsp();
    }

    static Result move(LspCall lsp, LspArguments.Move args) {
        Path from = lsp.locate(args.filePath());
        Path named = lsp.locateNew(args.newPath());
        boolean into = Files.isDirectory(named) || args.newPath().endsWith("/");
        Path to = into && !named.equals(from) ? named.resolve(requireNonNull(from.getFileName())) : named;
        if (Files.isSymbolicLink(lsp.locateNew(args.filePath()))) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    lsp.name(lsp.locateNew(args.filePath())) + " is a symbolic link",
                    "move it by hand");
        }
        Path source = Files.isDirectory(from) ? typicalSource(lsp, from) : from;
        return run(
                lsp.write(source.toString()),
                new FileMove(from, to),
                true,
                args.force(),
                new LspArguments.Page(0, TextExcerpt.DEFAULT_CHARS));
    }

    static Result run(EditWriter writer, FileMove move, boolean apply, boolean force, LspArguments.Page page) {
        LspCall lsp = writer.query().lsp();
        if (Files.exists(move.to(), LinkOption.NOFOLLOW_LINKS)) {
            throw Failure.invalid(lsp.name(move.to()) + " exists already", "nothing was written; choose another path");
        } else if (move.to().startsWith(move.from())) {
            throw Failure.invalid("the new path is inside what is moved", "choose another path");
        }
        return new MoveAnswers(writer, move).run(apply, force, page);
    }

    private Result run(boolean apply, boolean force, LspArguments.Page page) {
        concerned.putAll(lsp.mentions().of(move.stem()));
        Set<Path> moved = Set.copyOf(lsp.mentions().under(move.from()));
        List<Path> importers = lsp.mentions().users(query.server(), moved, 1);
        Stream.concat(moved.stream(), importers.stream())
                .filter(query.server()::isSource)
                .forEach(file -> concerned.computeIfAbsent(
                        file, _ -> SourceFile.read(file).text()));
        lsp.awaitReady(query.server(), ServerReadiness.INDEXED);
        query.bring(concerned.keySet());
        EditPlan plan = writer.plan(() -> Optional.of(edit())).orElseThrow();
        if (apply && !force && !lsp.omissions().isEmpty()) {
            throw RenameAnswers.incomplete(lsp, "the move");
        }
        RemainingMentions remaining = pathMentions().after(plan);
        var report = new EditReport(lsp, List.of(plan));
        List<SourcePlace> unmended = remaining.of(MentionKind.UNRESOLVED);
        if (apply && !force && !unmended.isEmpty()) {
            throw new Failure(
                    Code.UNSAFE_EDIT,
                    query.server().name() + " cannot mend every import for this move. "
                            + remaining.describe("Mentions"),
                    "nothing was written; repeat it with force: true and mend these");
        }
        var reach = new EditReach(List.of(move.stem()), concerned.keySet(), 1, _ -> List.of());
        if (!apply) {
            return report.preview(
                    EditReport.lines(
                            writer.preview(plan, reach).summary(), remaining.describe("Mentions that would remain")),
                    page);
        }
        String verdict = writer.commitChecked(plan, reach, force).summary();
        return report.written(
                "Moved " + lsp.name(move.from()) + " to " + lsp.name(move.to()),
                EditReport.lines(verdict, remaining.describe("Remaining mentions")),
                report.detailsOfMove(),
                page.maxChars());
    }

    /** The changes of text come first, since they speak of the files by their old paths. */
    private WorkspaceEdit edit() {
        Optional<ImportMender> ours = ImportMender.of(query, move);
        mended = ours.isPresent() || query.server().offers(LspFeature.MOVING_FILES);
        var byFile = new LinkedHashMap<String, List<TextEdit>>();
        if (ours.isEmpty()) {
            mendedByServer(query, FileUri.of(move.from()), FileUri.of(move.to()))
                    .forEach(file -> byFile.computeIfAbsent(FileUri.canonical(file.getKey()), _ -> new ArrayList<>())
                            .addAll(keepingRelative(file.getKey(), file.getValue())));
        }
        ImportMender mender = ours.orElse(new ScriptPathMender(move));
        concerned.forEach((file, text) -> {
            for (TextEdit edit : query.server().isSource(file) ? mender.mend(file, text) : List.<TextEdit>of()) {
                List<TextEdit> edits = byFile.computeIfAbsent(FileUri.of(file), _ -> new ArrayList<>());
                if (ours.isPresent()
                        || edits.stream().noneMatch(it -> LspRanges.meet(it.getRange(), edit.getRange()))) {
                    edits.add(edit);
                }
            }
        });
        var steps = new ArrayList<Either<TextDocumentEdit, ResourceOperation>>();
        byFile.forEach((uri, edits) -> steps.add(textStep(uri, edits)));
        mender.filesToCreate().forEach(file -> steps.add(Either.forRight(new CreateFile(FileUri.of(file)))));
        steps.add(Either.forRight(new RenameFile(FileUri.of(move.from()), FileUri.of(move.to()))));
        return new WorkspaceEdit(steps);
    }

    static Either<TextDocumentEdit, ResourceOperation> textStep(String uri, List<TextEdit> edits) {
        return Either.forLeft(new TextDocumentEdit(
                new VersionedTextDocumentIdentifier(uri, null),
                edits.stream().map(Either::<TextEdit, SnippetTextEdit>forLeft).toList()));
    }

    /** The changes of text that the server wants before a move. */
    static Stream<Map.Entry<String, List<TextEdit>>> mendedByServer(DocumentQuery query, String from, String to) {
        var params = new RenameFilesParams(List.of(new FileRename(from, to)));
        Deadline deadline = query.lsp().deadline();
        return Stream.of(LspFeature.MOVING_FILES)
                .filter(query.server()::offers)
                .flatMap(feature -> Stream.ofNullable(query.server()
                        .ask(feature, server -> server.getWorkspaceService().willRenameFiles(params), deadline)))
                .flatMap(EditPlan::textEdits);
    }

    /** TypeScript drops the "./" of a path in its configuration, and then rejects an alias that has none. */
    private static List<TextEdit> keepingRelative(String uri, List<TextEdit> edits) {
        if (!uri.endsWith(".json")) {
            return edits;
        }
        SourceText text = SourceFile.read(FileUri.toPath(uri).orElseThrow()).text();
        Predicate<TextEdit> drops = it ->
                text.slice(it.getRange()).startsWith(".") && !it.getNewText().startsWith(".");
        edits.stream().filter(drops).forEach(edit -> edit.setNewText("./" + edit.getNewText()));
        return edits;
    }

    /**
     * Where the name stands as part of a path, as in a build file or a string. If nothing mends this language's imports,
     * every mention in its code counts, and may be one.
     */
    private RemainingMentions pathMentions() {
        var remaining = new RemainingMentions(lsp, move.stem());
        String stem = Pattern.quote(move.stem());
        String folder = Pattern.quote(
                String.valueOf(requireNonNull(move.from().getParent()).getFileName()));
        String whole = Pattern.quote(String.valueOf(move.from().getFileName()));
        String start = "(?<![\\w-])(?<=" + folder + "[/.]|\\./)";
        Pattern asPath = Pattern.compile(start + stem + "(?![\\w-])|(?<![\\w-])" + whole
                + (Files.isDirectory(move.from()) ? "/" : "(?!\\w)") + "|(?<=[\"'])" + stem + "[.:]\\w");
        concerned.forEach((file, text) -> {
            var scanner = new CodeScanner(text.content(), LanguageServerSpec.extensionOf(file));
            boolean source = query.server().isSource(file);
            Matcher path = asPath.matcher(text.content()).useTransparentBounds(true);
            for (Range range : text.occurrences(move.stem())) {
                int at = text.offset(range.getStart());
                var place = new SourcePlace(file, range.getStart());
                boolean comment = !source || scanner.inComment(at);
                if (!mended && !comment && !file.startsWith(move.from())) {
                    remaining.add(MentionKind.UNRESOLVED, place);
                } else if ((comment || scanner.inString(at))
                        && path.region(at, text.content().length()).lookingAt()) {
                    MentionKind kind = comment ? MentionKind.TEXT : MentionKind.STRING;
                    remaining.add(EmbeddedCode.isIn(file, text, query.server()) ? MentionKind.UNRESOLVED : kind, place);
                }
            }
        });
        return remaining;
    }

    /** One of the kind that the folder has most of, whose server then judges the move. */
    private static Path typicalSource(LspCall lsp, Path folder) {
        lsp.refreshFiles();
        return lsp.mentions().under(folder).stream()
                .filter(file -> lsp.known().all().stream().anyMatch(spec -> spec.takes(file)))
                .sorted()
                .collect(Collectors.groupingBy(LanguageServerSpec::extensionOf, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .max(Comparator.comparingInt(List::size))
                .map(List::getFirst)
                .orElseThrow(() -> new Failure(
                        Code.NO_LANGUAGE_SERVER,
                        lsp.name(folder) + " holds none of the project's source files",
                        "move it by hand"));
    }
}
