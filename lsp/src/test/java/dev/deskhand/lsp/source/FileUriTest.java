package dev.deskhand.lsp.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.text.Texts;
import java.net.URI;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileUriTest {
    @ParameterizedTest
    @CsvSource({
        "C:\\src\\a b.ts, file:///c:/src/a%20b.ts",
        "c:\\, file:///c:/",
        "\\\\Server\\share\\é#1.ts, file://server/share/%C3%A9%231.ts"
    })
    void windowsPathsHaveOneUri(String path, String uri) {
        assertThat(FileUri.ofPath(path, true)).isEqualTo(uri);
        assertThat(FileUri.pathOf(uri, true).orElseThrow()).isEqualToIgnoringCase(path);
    }

    @ParameterizedTest
    @CsvSource({
        "file:///C%3A/a.ts, file:///c:/a.ts",
        "file://C:/a.ts, file:///c:/a.ts",
        "file:/tmp/a b, file:///tmp/a%20b",
        "FILE://localhost/tmp/%c3%a9, file:///tmp/%C3%A9",
        "file:////SERVER/share/a, file://server/share/a",
        "file:///tmp/*~%2f%+1, file:///tmp/%2A~/%25%2B1",
        "file:///tmp/100%, file:///tmp/100%25",
        "file:///tmp/a+b%2B, file:///tmp/a%2Bb%2B",
        "jdt://contents/a%20b, jdt://contents/a%20b"
    })
    void spellingsOfOneFileAgree(String given, String canonical) {
        assertThat(FileUri.canonical(given)).isEqualTo(canonical);
    }

    @Property(seed = "1", tries = 300)
    void anyFileNameSurvivesTheRoundTrip(@ForAll String name) {
        String path = "/work/" + Texts.wellFormed(name);
        String uri = FileUri.ofPath(path, false);

        assertThat(FileUri.pathOf(uri, false)).contains(path);
        assertThat(URI.create(uri).getPath()).isEqualTo(path);
        assertThat(FileUri.canonical(uri)).isEqualTo(uri);
    }

    @Property(seed = "2", tries = 500)
    void anyTextHasAStableCanonicalForm(@ForAll("scraps") String rest) {
        String once = FileUri.canonical("file:///" + rest);

        assertThat(FileUri.canonical(once)).isEqualTo(once);
    }

    @Provide
    Arbitrary<String> scraps() {
        return Arbitraries.strings().withChars("%2fFC:3a é\\#").ofMaxLength(12);
    }
}
