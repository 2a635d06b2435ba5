package dev.deskhand.lsp.workspace;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.edit.EditStep;
import dev.deskhand.lsp.server.LanguageServerProcess;
import dev.deskhand.lsp.server.TextTrial;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;

/** Compares a server's diagnostics before and after one edit. Files go by their paths before it, new ones by theirs. */
final class EditCheck {
    private static final int MAX_MESSAGE_CHARS = 240;
    private static final int MAX_LINE_CHARS = 120;
    private static final int MAX_NAMED = 3;

    private final LspCall lsp;
    private final EditPlan plan;
    private final EditReach reach;
    private final AddedErrors added;
    private final Map<Path, SourceFile> edited = new LinkedHashMap<>();
    private final List<Path> required;
    private final List<Path> users;
    private final Map<Path, String> unchecked = new TreeMap<>();
    private final List<String> errors = new ArrayList<>();
    private final List<Location> faulted = new ArrayList<>();
    private Map<Path, List<Diagnostic>> baseline = Map.of();

    EditCheck(LspCall lsp, LanguageServerProcess server, EditPlan plan, EditReach reach) {
        this.lsp = lsp;
        this.plan = plan;
        this.reach = reach;
        for (Path file : plan.changed()) {
            if (lsp.mentions().authored().isForeign(file)) {
                throw new Failure(
                        Code.POLICY_DENIED,
                        "the edit reaches " + lsp.name(file) + ", which is part of an installed package",
                        "nothing was written; change only what this project declares");
            }
        }
        added = new AddedErrors(plan, reach.names());
        var certain = new LinkedHashSet<>(plan.changed());
        certain.removeIf(file -> !server.isSource(file));
        certain.forEach(file -> plan.result(file).ifPresent(source -> edited.put(file, source)));
        users = new ArrayList<>(lsp.mentions().users(server, certain, reach.depth()));
        reach.files().stream().filter(server::isSource).forEach(certain::add);
        users.removeAll(certain);
        required = List.copyOf(certain);
    }

    /** Where the errors are that it has found so far. */
    List<Location> faulted() {
        return List.copyOf(faulted);
    }

    /** Whether the server can judge the edit while it is in memory only. */
    boolean possibleUnwritten(LanguageServerProcess server) {
        return plan.steps().stream().allMatch(EditStep.Edited.class::isInstance)
                && TextTrial.suits(server, plan.changed());
    }

    /** Only a file that has errors after the edit needs to be checked without it. */
    EditVerdict unwritten(LanguageServerProcess server) {
        Map<Path, List<Diagnostic>> after;
        try (var trial = new TextTrial(server, edited)) {
            errors.addAll(reach.inspection().apply(server));
            after = sweep(trial, required, users);
        }
        List<Path> faulty = after.keySet().stream()
                .filter(file -> requireNonNull(after.get(file)).stream().anyMatch(added::counts))
                .toList();
        try (var trial = new TextTrial(server, Map.of())) {
            return compare(sweep(trial, faulty, List.of()), after);
        }
    }

    /** The first half of a check on disk, which has nothing to object to yet. */
    EditVerdict beforeWriting(LanguageServerProcess server) {
        try (var trial = new TextTrial(server, Map.of())) {
            baseline = sweep(trial, required.stream().filter(Files::exists).toList(), users);
        }
        return EditVerdict.NOTHING;
    }

    EditVerdict afterWriting(LanguageServerProcess server) {
        errors.addAll(reach.inspection().apply(server));
        List<Path> files = Stream.concat(required.stream(), baseline.keySet().stream())
                .distinct()
                .filter(Files::exists)
                .toList();
        unchecked.keySet().removeIf(Files::notExists);
        try (var trial = new TextTrial(server, Map.of())) {
            return compare(baseline, sweep(trial, files, List.of()));
        }
    }

    private Map<Path, List<Diagnostic>> sweep(TextTrial trial, List<Path> certain, List<Path> ifTime) {
        var found = new LinkedHashMap<Path, List<Diagnostic>>();
        // Some time stays for writing, or for saying why not.
        Deadline limit =
                lsp.deadline().within(lsp.deadline().remaining().multipliedBy(9).dividedBy(10));
        batches(certain, trial).forEach(batch -> found.putAll(trial.check(batch, unchecked, limit)));
        Deadline spare = limit.within(lsp.timeouts().indexing());
        for (List<Path> batch : batches(ifTime, trial)) {
            if (spare.expired()) {
                batch.forEach(file -> unchecked.put(file, "time ran out for files that only import the edited ones"));
            } else {
                found.putAll(trial.check(batch, unchecked, limit));
            }
        }
        return found;
    }

    private static List<List<Path>> batches(List<Path> files, TextTrial trial) {
        return files.stream().gather(Gatherers.windowFixed(trial.batchSize())).toList();
    }

    private EditVerdict compare(Map<Path, List<Diagnostic>> before, Map<Path, List<Diagnostic>> after) {
        var origins = new HashMap<Path, Path>();
        before.keySet().forEach(file -> origins.put(plan.follow(file), file));
        new TreeMap<>(after).forEach((file, now) -> {
            Path origin = origins.getOrDefault(file, file);
            added.in(origin, before.getOrDefault(origin, List.of()), now).forEach(error -> {
                errors.add(describe(file, error));
                faulted.add(new Location(FileUri.of(file), error.getRange()));
            });
        });
        long checked = after.keySet().stream()
                .filter(file -> !unchecked.containsKey(file))
                .count();
        return new EditVerdict((int) checked, List.copyOf(errors), gaps());
    }

    private String describe(Path file, Diagnostic error) {
        Position at = error.getRange().getStart();
        SourceFile source = edited.containsKey(file) ? edited.get(file) : SourceFile.read(file);
        return lsp.name(file) + " " + LspRanges.show(at) + " "
                + Texts.cut(
                        Texts.oneLine(AddedErrors.message(error)).replaceAll("[\\s\\u00a0]+", " "), MAX_MESSAGE_CHARS)
                + " `" + Texts.cut(source.text().line(at.getLine()).strip(), MAX_LINE_CHARS) + "`";
    }

    private List<String> gaps() {
        var byCause = new LinkedHashMap<String, List<String>>();
        unchecked.forEach((file, why) ->
                byCause.computeIfAbsent(why, _ -> new ArrayList<>()).add(lsp.name(file)));
        return byCause.entrySet().stream()
                .map(gap -> gap.getValue().stream().limit(MAX_NAMED).collect(Collectors.joining(", "))
                        + (gap.getValue().size() > MAX_NAMED
                                ? " and " + (gap.getValue().size() - MAX_NAMED) + " more"
                                : "")
                        + " (" + gap.getKey() + ")")
                .toList();
    }
}
