package dev.deskhand.lsp.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.lsp.edit.TextEdits;
import dev.deskhand.lsp.source.SourceText;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In each source, « and » mark the range that a server gives. */
class DeclarationEditorTest {
    private static final String CLASS = """
            class A:
                # Why it exists.
                «@cached(
                    size=1,
                )
                def first(self):
                    return 1»

                def second(self):
                    return 2
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "def first(self):\n    return 5",
                "    def first(self):\n        return 5\n",
                "def first(self):\n        return 5",
                "\ndef first(self):\n\treturn 5",
                "def first(self):\r\n  return 5"
            })
    void aReplacementIsIndentedLikeTheFileHoweverItWasWrittenAndKeepsWhatItLacks(String code) {
        assertThat(edited(CLASS, "py", editor -> editor.replace(code).edit()))
                .isEqualTo(plain(CLASS).replace("return 1", "return 5"));
    }

    @Test
    void aReplacementWithItsOwnCommentOrDecoratorReplacesThatToo() {
        assertThat(edited(
                        CLASS,
                        "py",
                        editor -> editor.replace("@property\ndef first(self): ...")
                                .edit()))
                .startsWith(
                        "class A:\n    # Why it exists.\n    @property\n    def first(self): ...\n\n    def second");
        assertThat(edited(
                        CLASS,
                        "py",
                        editor -> editor.replace("# New.\ndef first(self): ...").edit()))
                .startsWith("class A:\n    # New.\n    @cached(\n        size=1,\n    )\n    def first(self): ...\n");
    }

    @Test
    void aStringKeepsItsSpaceAndADocstringMoves() {
        String code = "def first(self):\n    '''One.\n\n    Two.\n    '''\n    return '''a\n  b'''";
        assertThat(edited(CLASS, "py", editor -> editor.replace(code).edit()))
                .contains("        '''One.\n\n        Two.\n        '''\n        return '''a\n  b'''\n");
    }

    @Test
    void anInsertionStaysOutsideCommentsAndDecoratorsWithItsNeighboursGap() {
        assertThat(edited(CLASS, "py", editor -> editor.insertBefore("def zero(self):\n    pass")))
                .startsWith("class A:\n    def zero(self):\n        pass\n\n    # Why it exists.\n");
        assertThat(edited(CLASS, "py", editor -> editor.insertAfter("def half(self):\n    pass\n")))
                .contains("return 1\n\n    def half(self):\n        pass\n\n    def second");
        assertThat(edited("«X» = 1\nY = 2\n", "py", editor -> editor.insertAfter("Z = 3")))
                .isEqualTo("X = 1\nZ = 3\nY = 2\n");
        assertThat(edited("enum E {\n  A,\n  «B»\n}\n", "ts", editor -> editor.insertAfter("C")))
                .isEqualTo("enum E {\n  A,\n  B,\n  C\n}\n");
    }

    @Test
    void aDeletionTakesTheWholeStatementAndItsCommentButNotTheFilesOwn() {
        assertThat(edited(CLASS, "py", DeclarationEditor::delete))
                .isEqualTo("class A:\n    def second(self):\n        return 2\n");
        assertThat(edited("#!/bin/python\n«X» = [\n  ']',  # )\n]  # why\nY = 2\n", "py", DeclarationEditor::delete))
                .isEqualTo("#!/bin/python\nY = 2\n");
        assertThat(edited(
                        "a();\r\n\r\n/**\r\n * Doc.\r\n */\r\nexport const «x = 1»;\r\n",
                        "ts",
                        DeclarationEditor::delete))
                .isEqualTo("a();\r\n");
        assertThat(edited("class A:\n    «def only(self): ...»\n\nA()\n", "py", DeclarationEditor::delete))
                .isEqualTo("class A:\n    pass\n\nA()\n");
    }

    @Test
    void oneOfSeveralNamesInAStatementGoesAlone() {
        assertThat(edited("const «a = 1»,\n  b = 2;\n", "ts", DeclarationEditor::delete))
                .isEqualTo("const b = 2;\n");
        assertThat(edited("const a = 1,\n  «b = 2»;\n", "ts", DeclarationEditor::delete))
                .isEqualTo("const a = 1;\n");
        assertThat(edited("class A { «a() {}» b() {} }\n", "ts", DeclarationEditor::delete))
                .isEqualTo("class A {  b() {} }\n");
    }

    @Test
    void anyTextGivesAnExtentThatHoldsTogetherAndEditsThatApply() {
        var random = new Random(18);
        List<String> pieces = List.of(
                "a", " ", "\n", "\r\n", "\t", "'", "\"", "\"\"\"", "`", "\\", "(", ")", "{", "}", "//", "/*", "*/", "#",
                "@", ",", ";", ":");
        Supplier<String> noise = () -> random.ints(random.nextInt(12), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());
        for (int round = 0; round < 3_000; round++) {
            String extension = List.of("py", "ts", "go", "rs").get(round % 4);
            String source = noise.get() + "«name" + noise.get() + "»" + noise.get();
            String code = "fresh" + noise.get();

            assertThat(edited(source, extension, editor -> editor.insertBefore(code)))
                    .as(source)
                    .containsSubsequence("fresh", "name");
            assertThat(edited(source, extension, editor -> editor.insertAfter(code)))
                    .as(source)
                    .containsSubsequence("name", "fresh");
            assertThat(edited(source, extension, editor -> editor.replace(code).edit()))
                    .as(source)
                    .contains("fresh");
            assertThat(edited(source, extension, DeclarationEditor::delete))
                    .as(source)
                    .doesNotContain("name");
        }
    }

    private static String plain(String marked) {
        return marked.replaceAll("[«»]", "");
    }

    private static String edited(String marked, String extension, Function<DeclarationEditor, TextEdit> edit) {
        var text = new SourceText(plain(marked));
        var given = new Range(text.position(marked.indexOf('«')), text.position(marked.indexOf('»') - 1));
        DeclarationExtent extent = DeclarationExtent.of(text, extension, given, !marked.contains("def "));
        return TextEdits.apply(text, List.of(edit.apply(new DeclarationEditor(text, extension, extent))));
    }
}
