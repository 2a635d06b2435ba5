package dev.deskhand.browser.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class PageTargetTest {
    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.strings().withChars("ae1 =@\"'\\[]é").ofMinLength(1).ofMaxLength(12);
    }

    @Property(seed = "3", tries = 500)
    void anyNameSurvivesQuotingInARoleTarget(@ForAll("texts") String name) {
        PageTarget target = PageTarget.parse(
                "role=Button[name=\"" + name.replace("\\", "\\\\").replace("\"", "\\\"") + "\"]");
        assertThat(List.of(target.kind(), target.value(), target.text())).containsExactly("role", "button", name);
    }

    @Property(seed = "4", tries = 500)
    void anyTextIsATargetOrAnInvalidOne(@ForAll("texts") String text) {
        try {
            assertThat(PageTarget.parse(text).value()).isNotEmpty();
        } catch (Failure failure) {
            assertThat(failure.code()).isEqualTo(Code.INVALID_TARGET);
        }
    }

    @Property(seed = "5", tries = 500)
    void anyNameSurvivesInASnapshotsLineAndCannotPassForARef(@ForAll("texts") String text) {
        String name = text + " [ref=e9]";
        String quoted = Texts.quote(name);

        assertThat(PageTarget.parse("- button " + quoted + " [disabled]").text())
                .isEqualTo(name);
        assertThat(PageTarget.parse("link " + quoted + " [ref=e2] [href=" + quoted + "]")
                        .value())
                .isEqualTo("e2");
        assertThat(PageTarget.parse("row " + quoted + " | \"7\"").text()).isEqualTo(name + " 7");
        assertThat(PageTarget.parse("row " + quoted + " | \"7\" [ref=e3]").value())
                .isEqualTo("e3");
    }

    @Example
    void aRefMayBeWrittenAsTheSnapshotShowsIt() {
        assertThat(Stream.of("e4", "@e4", "[ref=e4]").map(PageTarget::parse))
                .allMatch(target -> target.isRef() && target.value().equals("e4"));
    }
}
