package dev.deskhand.ui.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyChordTest {
    private static KeyChord parse(String... entries) {
        return KeyChord.parse(List.of(entries));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Return return ENTER",
                "Esc Escape",
                "ArrowDown Down",
                "Page_Down pgdn PageDown",
                "super win cmd Meta",
                "option alt",
                "Shift_R ShiftRight right_shift",
                "KP_1 Numpad1"
            })
    void theSpellingsOfAKeyAreOneKeyWithNoShiftAdded(String spellings) {
        List<KeyChord> chords = Stream.of(spellings.split(" "))
                .map(KeyChordTest::parse)
                .distinct()
                .toList();
        assertThat(chords).singleElement().satisfies(chord -> {
            assertThat(chord.held()).isEmpty();
            assertThat(chord.key()).isInstanceOf(NamedKey.class);
        });
    }

    @Test
    void aChordMayBeOneStringOrSeveral() {
        assertThat(List.of(
                        parse("CTRL", "A"),
                        parse("ctrl+a"),
                        parse("Control+a"),
                        parse(" ctrl ", "", "a"),
                        parse("ctrl + a")))
                .containsOnly(new KeyChord(List.of(NamedKey.CTRL), new Key.Symbol('a')));
    }

    @Test
    void aPlusSignCanBeTheKey() {
        assertThat(List.of(parse("ctrl++"), parse("ctrl", "+"), parse("ctrl+plus")))
                .containsOnly(new KeyChord(List.of(NamedKey.CTRL), new Key.Symbol('+')));
    }

    @Test
    void aLoneCapitalStaysOneAndAnUnknownWordKeepsItsCase() {
        assertThat(parse("A").key()).isEqualTo(new Key.Symbol('A'));
        assertThat(parse("XF86AudioMute").key()).isEqualTo(new Key.Other("XF86AudioMute"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a+b", "ctrl+shift", "ctrl+", "a+ctrl", ""})
    void whatIsNotOneChordIsRefused(String entry) {
        assertThatThrownBy(() -> parse(entry)).hasMessageStartingWith("invalid_arguments");
    }

    @Property(seed = "1", tries = 500)
    void aChordIsRefusedOrReadsBackFromItsOwnSpelling(@ForAll("entries") String entry) {
        KeyChord chord;
        try {
            chord = parse(entry);
        } catch (Failure refusal) {
            assertThat(refusal.code()).isEqualTo(Code.INVALID_ARGUMENTS);
            return;
        }
        assertThat(parse(chord.toString())).isEqualTo(chord);
    }

    @Provide
    Arbitrary<String> entries() {
        return Arbitraries.of("ctrl+", "Shift+", "+", " ", "a", "É", "😀", "f1", "-", "_", "enter")
                .list()
                .ofMaxSize(5)
                .map(parts -> String.join("", parts));
    }
}
