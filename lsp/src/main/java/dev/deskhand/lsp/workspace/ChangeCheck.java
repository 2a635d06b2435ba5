package dev.deskhand.lsp.workspace;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.catalogue.InstallAdvice;
import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.disk.WorkspaceFiles;
import dev.deskhand.lsp.server.LanguageServerProcess;
import dev.deskhand.lsp.server.TextTrial;
import dev.deskhand.lsp.source.SourceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;

/** Checks the files that changed since the caller last asked and those that use them, and tells new problems from old. */
public final class ChangeCheck {
    /** Files that stay open keep their projects loaded, and their dependencies followed. */
    private static final int MAX_ANCHORS = 8;

    private static final int MAX_BATCH = 50;
    private static final int MAX_WITHOUT_HISTORY = 300;
    private static final int MAX_PRETENDED = 200;

    /**
     * @param checked every file that was checked, with its problems
     * @param fresh those problems that the earlier state did not have
     * @param uncertain whether some of those may be older, since the earlier state could not be checked
     * @param older the problems that remain, also in files that were checked on an earlier occasion
     * @param unchecked the cause, for each file that was due and was not checked in full
     */
    public record Outcome(
            ChangedFiles changes,
            Map<Path, List<FileProblem>> checked,
            List<FileProblem> fresh,
            boolean uncertain,
            List<FileProblem> older,
            Map<Path, String> unchecked) {}

    private final LspCall lsp;
    private final Deadline budget;
    private final ChangeHistory.Told told;
    private final Map<Path, List<FileProblem>> checked = new TreeMap<>();
    private final List<FileProblem> fresh = new ArrayList<>();
    private final Map<Path, String> unchecked = new TreeMap<>();
    private final Set<Path> unfinished = new LinkedHashSet<>();
    private boolean uncertain;

    public ChangeCheck(LspCall lsp, Deadline budget) {
        this.lsp = lsp;
        this.budget = budget;
        lsp.takeTurn();
        told = lsp.workspace.history.told(lsp.caller());
    }

    public Outcome run() {
        ChangeHistory history = lsp.workspace.history;
        lsp.refreshFiles();
        history.begin(lsp::sources);
        // A server that is brought up to date notes what has changed among its dependencies.
        lsp.running().forEach(spec -> Failure.tolerating(() -> lsp.server(spec)));
        long latest = history.latest();
        WorkspaceFiles disk = lsp.workspace.disk();
        long moment = disk.moment();
        Stream<Path> rewritten = disk.files(_ -> true).stream().filter(file -> disk.changedAfter(file, told.moment));
        List<Path> touched = Stream.concat(history.after(told.upTo.orElse(0)).stream(), rewritten)
                .distinct()
                .toList();
        ChangedFiles changes = ChangedFiles.of(lsp, told, touched);
        var contents = new HashMap<Path, Optional<byte[]>>();
        Stream.concat(touched.stream(), changes.sources().stream())
                .filter(file -> lsp.known().taking(file).isPresent()
                        && lsp.mentions().authored().contains(file))
                .forEach(file -> contents.put(
                        file, contents.size() < MAX_PRETENDED ? ChangedFiles.bytesNow(file) : Optional.empty()));
        told.problems.values().forEach(files -> files.keySet().removeIf(Files::notExists));
        var problems = new HashMap<String, Map<Path, List<FileProblem>>>();
        due(changes).forEach((spec, files) -> problems.put(spec.id(), check(spec, files, changes)));
        if (told.upTo.isEmpty() && problems.isEmpty()) {
            // Only a running server shows which dependencies to follow.
            newestFirst().findFirst().ifPresent(file -> Failure.tolerating(() -> lsp.open(file.toString())));
        }
        // A call that is cancelled has told nothing.
        lsp.deadline().checkCancelled();
        problems.forEach((id, files) ->
                told.problems.computeIfAbsent(id, _ -> new HashMap<>()).putAll(files));
        told.upTo = OptionalLong.of(latest);
        told.moment = moment;
        if (unfinished.isEmpty()) {
            told.unsettled.clear();
        } else if (!changes.sources().isEmpty() || !changes.surroundings().isEmpty()) {
            told.unsettled.add(changes.detached(MAX_PRETENDED));
        }
        told.contents.putAll(contents);
        told.unfinished.clear();
        told.unfinished.addAll(unfinished);
        var older = new ArrayList<FileProblem>();
        told.problems
                .values()
                .forEach(files ->
                        files.forEach((file, known) -> older.addAll(unfinished.contains(file) ? List.of() : known)));
        older.removeAll(new HashSet<>(fresh));
        return new Outcome(changes, checked, fresh, uncertain, older, unchecked);
    }

    /** The files that each server must check, apart from those that use them. */
    private Map<LanguageServerSpec, Set<Path>> due(ChangedFiles changes) {
        var due = new LinkedHashMap<LanguageServerSpec, Set<Path>>();
        BiConsumer<LanguageServerSpec, Path> add = (spec, file) ->
                due.computeIfAbsent(spec, _ -> new LinkedHashSet<>()).add(file);
        var files = new LinkedHashSet<>(changes.sources());
        files.addAll(told.unfinished);
        if (changes.since() == ChangedFiles.Since.NOTHING) {
            newestFirst().limit(MAX_WITHOUT_HISTORY).forEach(files::add);
        }
        if (!changes.surroundings().isEmpty()) {
            newestFirst()
                    .filter(file -> changes.surroundings()
                            .contains(lsp.known().forFile(file).id()))
                    .forEach(files::add);
        }
        var second = new SecondServers(lsp);
        for (Path file : files) {
            lsp.known().taking(file).ifPresent(spec -> add.accept(spec, file));
            second.of(file, why -> unchecked.put(file, why)).forEach(spec -> add.accept(spec, file));
        }
        return due;
    }

    private Stream<Path> newestFirst() {
        return lsp.sources().stream()
                .map(file -> Map.entry(file, file.toFile().lastModified()))
                .sorted(Map.Entry.<Path, Long>comparingByValue().reversed())
                .map(Map.Entry::getKey);
    }

    private Map<Path, List<FileProblem>> check(LanguageServerSpec spec, Set<Path> due, ChangedFiles changes) {
        var found = new LinkedHashMap<Path, List<FileProblem>>();
        var files = new LinkedHashSet<>(due);
        files.removeIf(Files::notExists);
        try {
            LanguageServerProcess server = lsp.server(spec);
            List<Path> edited =
                    changes.sources().stream().filter(server::isSource).toList();
            if (!spec.beside()) {
                // Without a history, the files that were written last are the likeliest to have been edited.
                List<Path> seeds = changes.since() == ChangedFiles.Since.NOTHING
                        ? due.stream().limit(MAX_ANCHORS).toList()
                        : edited;
                files.addAll(lsp.mentions().users(server, seeds, EditReach.ALL_USERS));
            }
            files.stream().limit(MAX_ANCHORS).forEach(file -> Failure.tolerating(() -> lsp.hold(server, file)));
            var _ = lsp.workspace.slot(spec.id()).gate.alone(budget, () -> {
                try {
                    sweep(server, Map.of(), List.copyOf(files), budget, found, unchecked);
                } finally {
                    compare(server, found, changes);
                }
                return found;
            });
        } catch (Failure failure) {
            lsp.deadline().checkCancelled();
            files.removeAll(found.keySet());
            if (failure.code() == Code.NO_LANGUAGE_SERVER) {
                files.forEach(file -> unchecked.put(file, failure.reason() + "; " + InstallAdvice.of(spec.program())));
            } else if (!files.isEmpty()) {
                unfinished.addAll(files);
                lsp.omit(Omission.unread(
                        lsp.name(files.getFirst()) + (files.size() > 1 ? " and " + (files.size() - 1) + " more" : "")
                                + " not checked: "
                                + failure.reason().replaceFirst("^diagnostics are unavailable for .*?: ", ""),
                        failure.code() == Code.SERVER_FAILED
                                ? failure.nextStep()
                                : "repeat the call to go on, or raise timeout_ms"));
            }
        }
        found.forEach((file, problems) ->
                checked.computeIfAbsent(file, _ -> new ArrayList<>()).addAll(problems));
        return found;
    }

    private static void sweep(
            LanguageServerProcess server,
            Map<Path, SourceFile> pretended,
            List<Path> files,
            Deadline deadline,
            Map<Path, List<FileProblem>> into,
            Map<Path, String> gaps) {
        try (var trial = new TextTrial(server, pretended)) {
            for (List<Path> batch : files.stream()
                    .gather(Gatherers.windowFixed(Math.min(MAX_BATCH, trial.batchSize())))
                    .toList()) {
                deadline.check("checking files");
                trial.check(batch, gaps, deadline).forEach((file, reported) -> {
                    List<Diagnostic> problems = reported.stream()
                            .filter(any -> any.getSeverity() != DiagnosticSeverity.Hint)
                            .toList();
                    into.put(
                            file,
                            problems.isEmpty()
                                    ? List.of()
                                    : FileProblem.of(
                                            file,
                                            (pretended.containsKey(file) ? pretended.get(file) : SourceFile.read(file))
                                                    .text(),
                                            problems));
                });
            }
        }
    }

    private void compare(LanguageServerProcess server, Map<Path, List<FileProblem>> now, ChangedFiles changes) {
        var before = new HashMap<>(told.problems.getOrDefault(server.spec().id(), Map.of()));
        // Only a file that has problems, and that the caller has not heard of, needs a check of the earlier state.
        List<Path> unknown = now.keySet().stream()
                .filter(file -> !before.containsKey(file)
                        && !requireNonNull(now.get(file)).isEmpty())
                .toList();
        if (!unknown.isEmpty()) {
            Deadline limit = lsp.deadline().within(lsp.timeouts().request());
            var _ = Failure.tolerating(() -> {
                earlierTexts(server, changes)
                        .ifPresent(texts -> sweep(server, texts, unknown, limit, before, new HashMap<>()));
                return before;
            });
            uncertain |= !before.keySet().containsAll(unknown);
        }
        now.forEach((file, problems) -> {
            var left = new ArrayList<>(before.getOrDefault(file, List.of()));
            for (FileProblem problem : problems) {
                left.stream()
                        .filter(problem::sameAs)
                        .findFirst()
                        .ifPresentOrElse(left::remove, () -> fresh.add(problem));
            }
        });
    }

    /** Empty unless the whole earlier state can be shown to the server, since a part of it would hide new problems. */
    private Optional<Map<Path, SourceFile>> earlierTexts(LanguageServerProcess server, ChangedFiles changes) {
        var edited = new HashMap<Path, ChangedFiles>();
        List<ChangedFiles> all =
                Stream.concat(told.unsettled.stream(), Stream.of(changes)).toList();
        all.forEach(step ->
                step.sources().stream().filter(server::isSource).forEach(file -> edited.putIfAbsent(file, step)));
        if (edited.isEmpty()
                || edited.size() > MAX_PRETENDED
                || all.stream().anyMatch(step -> !step.surroundings().isEmpty())
                || !edited.keySet().stream().allMatch(Files::exists)
                || !TextTrial.suits(server, edited.keySet())) {
            return Optional.empty();
        }
        var texts = new HashMap<Path, SourceFile>();
        edited.forEach((file, step) ->
                step.earlier().apply(file).ifPresent(bytes -> texts.put(file, SourceFile.of(file, bytes))));
        return texts.size() == edited.size() ? Optional.of(texts) : Optional.empty();
    }
}
