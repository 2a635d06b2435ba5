package dev.deskhand.lsp.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.edit.TextEdits;
import dev.deskhand.lsp.layout.DeclarationEditor;
import dev.deskhand.lsp.layout.DeclarationExtent;
import dev.deskhand.lsp.layout.LineChanges;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.LspRanges;
import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.EditReach;
import dev.deskhand.lsp.workspace.EditVerdict;
import dev.deskhand.lsp.workspace.EditWriter;
import dev.deskhand.lsp.workspace.LspCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;

/** {@code lsp_edit_symbol}. */
final class SymbolEditAnswers {
    private static final int MAX_LISTED_USES = 10;
    private static final Pattern EXPORT = Pattern.compile("(?m)^\\s*export\\s");

    private SymbolEditAnswers() {}

    static Result answer(LspCall lsp, LspArguments.SymbolEdit args) {
        boolean deleting = args.action() == LspArguments.SymbolAction.DELETE;
        String code = Objects.toString(args.text(), "");
        if (deleting != code.isBlank()) {
            throw deleting
                    ? Failure.invalid("delete takes no text", "leave it out, or use replace")
                    : Failure.invalid("text is missing", "give the whole declaration, or use delete");
        }
        lsp.takeTurn();
        FoundDeclaration found = DeclarationFinder.single(
                lsp, args.symbol(), args.filePath(), args.line(), args.action() != LspArguments.SymbolAction.REPLACE);
        var writer = new EditWriter(found.query());
        SourceText text = found.query().text();
        DeclarationExtent extent = found.extent();
        if (!isSeparable(found, args.action())) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    found.place() + " shares its statement with other code",
                    "nothing was written; edit that line as text");
        }
        Optional<SymbolUses> uses = deleting && !args.force()
                ? Optional.of(SymbolUses.find(found.query(), found.namePosition()))
                : Optional.empty();
        uses.ifPresent(all -> requireUnused(
                found,
                all,
                "",
                use -> !use.file().equals(found.file()) || !LspRanges.meet(extent.range(text), use.spanning(""))));
        var editor = new DeclarationEditor(text, found.extension(), extent);
        var kept = new ArrayList<String>();
        TextEdit edit = switch (args.action()) {
            case REPLACE -> {
                DeclarationEditor.Replacement replacement = editor.replace(code);
                kept.addAll(replacement.kept());
                yield replacement.edit();
            }
            case INSERT_BEFORE -> editor.insertBefore(code);
            case INSERT_AFTER -> editor.insertAfter(code);
            case DELETE -> editor.delete();
        };
        if (args.action() == LspArguments.SymbolAction.REPLACE && !args.force()) {
            requireNoUseLost(found, edit);
        }
        EditPlan plan = writer.plan(() -> Optional.of(
                        new WorkspaceEdit(Map.of(found.query().document().uri(), List.of(edit)))))
                .orElseThrow();
        if (plan.changed().isEmpty()) {
            return Result.of(found.place() + " already has that text; nothing was written.")
                    .with("applied", false);
        }
        EditReach reach = EditReach.users(lsp, found.symbol().simpleName());
        String keeping = kept.isEmpty() ? "" : ", keeping its " + String.join(" and ", kept);
        if (!args.apply()) {
            var changes = new LineChanges(text.content(), TextEdits.apply(text, List.of(edit)));
            String heading = "Preview for " + found.place() + keeping + "; nothing is written without apply: true.\n";
            return AnswerText.preview(heading + writer.preview(plan, reach).summary(), changes);
        }
        EditVerdict verdict = writer.commitChecked(plan, reach, args.force());
        String done = switch (args.action()) {
            case REPLACE -> "Replaced ";
            case INSERT_BEFORE -> "Inserted before ";
            case INSERT_AFTER -> "Inserted after ";
            case DELETE -> "Deleted ";
        };
        return Result.of(done + found.qualifiedName() + " in " + lsp.name(found.file()) + keeping
                        + lines(edit, args.action(), extent.alone()) + ".\n" + verdict.summary()
                        + uses.map(all -> leftBehind(found, all, plan)).orElse(""))
                .with("applied", true)
                .with("files", EditReport.files(List.of(plan)));
    }

    /** Of a statement that declares several names, only one with its own value can be replaced or deleted. */
    private static boolean isSeparable(FoundDeclaration found, LspArguments.SymbolAction action) {
        DeclaredSymbol symbol = found.symbol();
        return switch (action) {
            case INSERT_BEFORE, INSERT_AFTER -> found.extent().alone() || !symbol.isValue();
            case REPLACE, DELETE ->
                !found.coversSibling()
                        && (found.extent().alone()
                                || !symbol.whole().equals(symbol.name())
                                || symbol.kind().equals("EnumMember"));
        };
    }

    /** A replacement that drops the name or its export breaks its users, also those that the server does not check. */
    private static void requireNoUseLost(FoundDeclaration found, TextEdit edit) {
        SourceText text = found.query().text();
        String name = found.symbol().simpleName();
        String old = text.slice(edit.getRange());
        boolean gone = new SourceText(old).mentions(name) && !new SourceText(edit.getNewText()).mentions(name);
        boolean hidden =
                EXPORT.matcher(old).find() && !EXPORT.matcher(edit.getNewText()).find();
        if (!gone && !hidden) {
            return;
        }
        requireUnused(
                found,
                SymbolUses.find(found.query(), found.namePosition()),
                gone ? "the new text drops the name, but " : "the new text has no `export`, but ",
                use -> !use.file().equals(found.file())
                        || (gone && !LspRanges.meet(edit.getRange(), use.spanning(""))));
    }

    /** Code that the server cannot resolve counts as a use, as a call on an object of unknown type may be one. */
    private static void requireUnused(
            FoundDeclaration found, SymbolUses all, String lead, Predicate<SourcePlace> outside) {
        LspCall lsp = found.query().lsp();
        List<SourcePlace> sure = all.withoutDeclarations().stream()
                .flatMap(location -> SourcePlace.of(location).stream())
                .filter(outside)
                .distinct()
                .sorted()
                .toList();
        List<SourcePlace> uses = sure.isEmpty()
                ? all.remaining().of(MentionKind.UNRESOLVED, MentionKind.UNEXAMINED).stream()
                        .filter(outside)
                        .toList()
                : sure;
        if (!uses.isEmpty()) {
            var sources = new SourceExcerpts(lsp);
            String listed = uses.stream()
                    .limit(MAX_LISTED_USES)
                    .map(use -> "\n" + lsp.name(use.file()) + " " + LspRanges.show(use.position())
                            + sources.textOf(FileUri.of(use.file()))
                                    .map(text -> " `" + SourceExcerpts.line(text, use.position()) + "`")
                                    .orElse(""))
                    .collect(Collectors.joining());
            int rest = uses.size() - MAX_LISTED_USES;
            throw new Failure(
                    Code.UNSAFE_EDIT,
                    lead
                            + found.qualifiedName()
                            + (sure.isEmpty() ? " may still be used in " : " is still used in ")
                            + Texts.count(uses.size(), "place")
                            + (sure.isEmpty() ? " that the server cannot resolve:" : ":")
                            + listed
                            + (rest > 0 ? "\nand " + rest + " more" : ""),
                    "nothing was written; remove the uses first, or repeat with force: true");
        } else if (!lsp.omissions().isEmpty()) {
            throw new Failure(
                    Code.INDEX_INCOMPLETE,
                    found.qualifiedName() + " may still be used: " + lsp.omitted(),
                    "nothing was written; " + lsp.omissions().getFirst().remedy() + ", or repeat with force: true");
        }
    }

    private static String leftBehind(FoundDeclaration found, SymbolUses uses, EditPlan plan) {
        Range own = found.extent().range(found.query().text());
        String declared = uses.declarations().stream()
                .filter(place -> !place.file().equals(found.file()) || !LspRanges.meet(own, place.spanning("")))
                .map(plan::follow)
                .map(place -> "\nStill declared at " + found.query().lsp().name(place.file()) + " L"
                        + place.position().getLine() + ".")
                .collect(Collectors.joining());
        return declared + uses.remaining().after(plan).describe("\nRemaining mentions");
    }

    /** The lines that the new text has, without the blank ones around it. */
    private static String lines(TextEdit edit, LspArguments.SymbolAction action, boolean alone) {
        int start = edit.getRange().getStart().getLine();
        if (action == LspArguments.SymbolAction.DELETE) {
            return "";
        }
        List<String> lines = edit.getNewText().stripTrailing().lines().toList();
        long skipped = alone && action == LspArguments.SymbolAction.INSERT_AFTER
                ? 1 + lines.stream().skip(1).takeWhile(String::isBlank).count()
                : 0;
        return "; the new text is at L" + (start + skipped) + "-L" + (start + lines.size() - 1);
    }
}
