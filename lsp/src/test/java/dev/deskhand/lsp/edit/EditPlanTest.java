package dev.deskhand.lsp.edit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import org.eclipse.lsp4j.CreateFile;
import org.eclipse.lsp4j.CreateFileOptions;
import org.eclipse.lsp4j.DeleteFile;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.RenameFile;
import org.eclipse.lsp4j.ResourceOperation;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditPlanTest {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final Path root = scratch.workspace();
    private final Path a = ScratchUser.write(root.resolve("a"), "one\n");
    private final Path b = ScratchUser.write(root.resolve("b"), "one\n");

    @ParameterizedTest
    @CsvSource({
        "UTF-8, false,",
        "UTF-8, true,",
        "UTF-16LE, true,",
        "UTF-32LE, true,",
        "UTF-8, true, latin1",
        "UTF-8, false, utf-8-bom",
        "UTF-16BE, false, utf-16be",
        "ISO-8859-1, false, latin1",
        "windows-1252, false, Windows-1252"
    })
    void aFileIsWrittenBackAsItWasSaved(Charset charset, boolean marked, @Nullable String configured)
            throws IOException {
        String mark = marked ? "\uFEFF" : "";
        Files.writeString(a, mark + "one é\r\ntwo\r\n", charset);
        if (configured != null) {
            configure(configured);
        }

        commit(plan(replace(a, "è\nx")));

        assertThat(a).hasBinaryContent((mark + "è\r\nx é\r\ntwo\r\n").getBytes(charset));
    }

    @Test
    void aFileThatWasAsciiTakesNewTextInItsConfiguredCharset() {
        configure("latin1");

        commit(plan(replace(a, "é")));

        assertThat(a).hasBinaryContent("é\n".getBytes(ISO_8859_1));
    }

    @ParameterizedTest
    @CsvSource({"ISO-8859-1,", "UTF-16LE,", "UTF-16BE, unset", "ISO-8859-1, utf-8"})
    void aFileThatDoesNotDecodeIsNamedWithItsCureAndNeverEdited(Charset charset, @Nullable String configured)
            throws IOException {
        Files.writeString(b, charset.equals(ISO_8859_1) ? "one é\n" : "one\n", charset);
        if (configured != null) {
            configure(configured);
        }

        assertThatThrownBy(() -> plan(replace(a, "two"), replace(b, "two")))
                .hasMessageStartingWith("not_supported: " + b)
                .hasMessageEndingWith("save it as UTF-8, or name its charset in .editorconfig.");
    }

    @Test
    void anEditorConfigThatCannotBeUsedIsNamed() throws IOException {
        configure("klingon");
        assertThatThrownBy(() -> plan(replace(a, "é"))).hasMessageContaining("unknown charset \"klingon\"");

        Path settings = Files.writeString(root.resolve(".editorconfig"), "# café\n[*]\ncharset = latin1\n", ISO_8859_1);
        assertThatThrownBy(() -> plan(replace(a, "é")))
                .hasMessageContainingAll(settings.toString(), "save it as UTF-8");
    }

    @Test
    void textThatTheEncodingCannotHoldIsRefused() throws IOException {
        configure("latin1");
        Files.writeString(a, "one é\n", ISO_8859_1);
        Files.write(b, new byte[] {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF, 'o', 'n', 'e', (byte) 0xFF});

        refused(Code.NOT_SUPPORTED, () -> plan(replace(a, "名")));
        refused(Code.NOT_SUPPORTED, () -> plan(replace(b, "two")));
    }

    @Test
    void aFailureHalfWayPutsEveryFileBack() throws IOException {
        Path late = root.resolve("late");
        EditPlan plan = plan(replace(a, "two"), create(root.resolve("new/deep/file")), create(late));
        ScratchUser.write(late.resolve("in the way"), "");

        refused(Code.STORAGE_ERROR, () -> commit(plan));

        assertThat(a).hasContent("one");
        assertThat(root.toFile().list()).containsExactlyInAnyOrder("a", "b", "late");
    }

    @Test
    void aChangeAfterPlanningOrAReadOnlyFileStopsEverything() throws IOException {
        EditPlan plan = plan(replace(a, "two"), replace(b, "two"));
        ScratchUser.write(b, "theirs");
        refused(Code.FILE_CHANGED, () -> commit(plan));

        Files.setPosixFilePermissions(b, PosixFilePermissions.fromString("r--r--r--"));
        refused(Code.PERMISSION_DENIED, () -> commit(plan(replace(a, "two"), replace(b, "two"))));

        assertThat(a).hasContent("one");
        assertThat(root.toFile().list()).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void noLinkOrDotsLeadOutOfTheWorkspace() throws IOException {
        Path far = ScratchUser.write(scratch.home().resolve("far"), "one");
        Path link = Files.createSymbolicLink(root.resolve("link"), scratch.home());
        Path dangling = Files.createSymbolicLink(
                root.resolve("dangling"), scratch.home().resolve("none"));

        refused(Code.POLICY_DENIED, () -> plan(replace(link.resolve("far"), "x")));
        refused(Code.POLICY_DENIED, () -> plan(create(link.resolve("new/file"))));
        refused(Code.POLICY_DENIED, () -> plan(create(dangling)));
        refused(Code.POLICY_DENIED, () -> plan(replace(root.resolve("../home/far"), "x")));
        refused(Code.POLICY_DENIED, () -> plan(rename(a, far.resolveSibling("taken"))));
        refused(Code.POLICY_DENIED, () -> plan(create(root.resolve(".git/hooks/pre-commit"))));
    }

    @Test
    void linksInsideTheWorkspaceStayLinksAndAreEditedOnce() throws IOException {
        Path soft = Files.createSymbolicLink(root.resolve("soft"), a);
        Path hard = Files.createLink(root.resolve("hard"), b);

        commit(plan(replace(a, "longer"), replace(soft, "longer"), replace(b, "two")));

        assertThat(soft).isSymbolicLink().hasContent("longer");
        assertThat(hard).hasContent("two");
    }

    @Test
    void filesAndFoldersAreCreatedRenamedAndDeleted() throws IOException {
        Path script = ScratchUser.write(root.resolve("old/in/run"), "one");
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
        Files.createDirectory(root.resolve("old/empty"));
        Path moved = root.resolve("new/in/run");

        commit(plan(
                rename(root.resolve("old"), root.resolve("new")),
                replace(moved, "two"),
                create(root.resolve("c")),
                replace(root.resolve("c"), "made"),
                Either.forRight(new DeleteFile(FileUri.of(b)))));

        assertThat(root.toFile().list()).containsExactlyInAnyOrder("a", "c", "new");
        assertThat(moved).hasContent("two").isExecutable();
        assertThat(root.resolve("new/empty")).isDirectory();
        assertThat(root.resolve("c")).hasContent("made");
    }

    @Test
    void nothingIsReplacedOrEmptiedWithoutBeingAskedFor() {
        ScratchUser.write(root.resolve("folder/kept"), "");

        refused(Code.NOT_SUPPORTED, () -> plan(create(a)));
        refused(Code.NOT_SUPPORTED, () -> plan(rename(a, b)));
        refused(Code.NOT_SUPPORTED, () -> plan(Either.forRight(new DeleteFile(FileUri.of(root.resolve("folder"))))));
        assertThat(plan(Either.forRight(new CreateFile(FileUri.of(a), new CreateFileOptions(false, true))))
                        .changed())
                .isEmpty();
    }

    @Test
    void editsComeInAnyOrderButMayNotOverlap() {
        var text = new SourceText("abcdef");

        assertThat(TextEdits.apply(text, List.of(span(4, 6, "Z"), span(1, 1, "1"), span(1, 1, "2"), span(1, 2, "B"))))
                .isEqualTo("a12BcdZ");
        refused(Code.PROTOCOL_ERROR, () -> TextEdits.apply(text, List.of(span(0, 3, ""), span(2, 4, ""))));
    }

    @Test
    void anAbandonedEditIsUndoneExceptInAFileThatChangedSince() {
        abandon(plan(replace(a, "two"), replace(b, "two"), create(root.resolve("new/file"))), "");
        ScratchUser.write(b, "theirs");

        assertThat(new EditJournal(journals(), scratch.home().resolve("elsewhere")).recover())
                .isEmpty();
        assertThat(new EditJournal(journals(), root).recover())
                .singleElement()
                .asString()
                .contains("undone, except in 1 file", b.toString(), ".old");

        assertThat(a).hasContent("one");
        assertThat(b).hasContent("theirs");
        assertThat(root.toFile().list()).hasSize(3).doesNotContain("new");
    }

    @Test
    void anAbandonedEditThatWasMarkedAsKeptIsFinished() {
        ScratchUser.write(root.resolve("old/file"), "");
        abandon(plan(replace(a, "two"), rename(root.resolve("old"), root.resolve("new"))), "\nkept");

        assertThat(new EditJournal(journals(), root).recover())
                .singleElement()
                .asString()
                .contains("finished");

        assertThat(a).hasContent("two");
        assertThat(root.toFile().list()).containsExactlyInAnyOrder("a", "b", "new");
        assertThat(journals()).isEmptyDirectory();
    }

    @Test
    void aPlaceIsFollowedToTheSameTextAfterAnyEdits() {
        var random = new Random(5);
        var before = new SourceText("abc\ndef\n\nghijkl\nmn");
        for (int round = 0; round < 500; round++) {
            int[] cuts = random.ints(4, 0, before.content().length()).sorted().toArray();
            List<TextEdit> edits = List.of(
                    new TextEdit(before.range(cuts[0], cuts[1]), "X\nYZ".substring(random.nextInt(5))),
                    new TextEdit(before.range(cuts[2], cuts[3]), "\n\nW".substring(random.nextInt(4))));
            var after = new SourceText(TextEdits.apply(before, edits));
            for (int at : new int[] {cuts[3], before.content().length() - 1}) {
                assertThat(after.content().substring(after.offset(TextEdits.follow(before.position(at), edits))))
                        .isEqualTo(before.content().substring(at));
            }
        }
    }

    /** Stops as a kill would once the files are swapped, and leaves the journal as another process's. */
    private void abandon(EditPlan plan, String mark) {
        assertThatThrownBy(() -> plan.commit(new EditJournal(journals(), root), () -> {
                    Path own = requireNonNull(journals().toFile().listFiles())[0].toPath();
                    ScratchUser.write(
                            journals().resolve("other"),
                            SourceFile.read(own).text().content() + mark);
                    throw new AssertionError("killed");
                }))
                .hasMessage("killed");
    }

    private Path journals() {
        return scratch.home().resolve("edits");
    }

    private void commit(EditPlan plan) {
        plan.commit(new EditJournal(journals(), root), () -> {});
    }

    private void configure(String charset) {
        ScratchUser.write(root.resolve(".editorconfig"), "\uFEFF[*]\r\ncharset = " + charset + "\r\n");
    }

    @SafeVarargs
    private EditPlan plan(Either<TextDocumentEdit, ResourceOperation>... changes) {
        return new EditPlan(new WorkspaceEdit(List.of(changes)), root);
    }

    private static TextEdit span(int from, int to, String text) {
        return new TextEdit(new Range(new Position(0, from), new Position(0, to)), text);
    }

    private static Either<TextDocumentEdit, ResourceOperation> replace(Path file, String text) {
        return Either.forLeft(new TextDocumentEdit(
                new VersionedTextDocumentIdentifier(FileUri.of(file), null),
                List.of(Either.forLeft(span(0, 3, text)))));
    }

    private static Either<TextDocumentEdit, ResourceOperation> create(Path file) {
        return Either.forRight(new CreateFile(FileUri.of(file)));
    }

    private static Either<TextDocumentEdit, ResourceOperation> rename(Path from, Path to) {
        return Either.forRight(new RenameFile(FileUri.of(from), FileUri.of(to)));
    }

    private static void refused(Code code, Runnable attempt) {
        assertThatThrownBy(attempt::run)
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.code()).isEqualTo(code));
    }
}
