package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.drivers.common.accessibility.AccessibleNode;
import dev.deskhand.drivers.common.ffi.NativeMemory;
import dev.deskhand.drivers.windows.UiaProperties.Property;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What Wine cannot show. */
class WindowsLogicTest {
    private static final int EDIT = 50004;

    @Test
    void isPasswordMarksAFieldWhateverItsName() {
        AccessibleNode.Facts facts = new UiaProperties(Map.of(
                        Property.CONTROL_TYPE,
                        EDIT,
                        Property.NAME,
                        "Colour",
                        Property.IS_PASSWORD,
                        true,
                        Property.BOUNDS,
                        List.of(-90.0, 5.0, 80.0, 20.0)))
                .facts();

        assertThat(facts.role()).isEqualTo(ElementRole.TEXT_FIELD);
        assertThat(facts.states()).contains(ElementState.PASSWORD);
        assertThat(facts.bounds()).isEqualTo(new Rect(-90, 5, 80, 20));
    }

    @Test
    void theDefaultsOfPatternsThatAnElementLacksMeanNothing() {
        var button = new UiaProperties(Map.of(
                Property.CONTROL_TYPE,
                50000,
                Property.CAN_INVOKE,
                true,
                Property.TOGGLED,
                2,
                Property.EXPANSION,
                3,
                Property.VALUE_READ_ONLY,
                false));

        assertThat(button.facts().states()).containsExactly(ElementState.VISIBLE);
        assertThat(button.verbs()).containsExactly(Verb.INVOKE);
    }

    @Test
    void aSelectedRadioButtonIsChecked() {
        var radio = new UiaProperties(
                Map.of(Property.CONTROL_TYPE, 50013, Property.CAN_SELECT, true, Property.SELECTED, true));

        assertThat(radio.facts().states()).contains(ElementState.CHECKED).doesNotContain(ElementState.SELECTED);
        assertThat(Stream.of(50023, 50024, 50032, 50036, 50040, 50041)
                        .map(type -> new UiaProperties(Map.of(Property.CONTROL_TYPE, type))
                                .facts()
                                .role()))
                .containsExactly(
                        ElementRole.LIST,
                        ElementRole.TREE_ITEM,
                        ElementRole.WINDOW,
                        ElementRole.TABLE,
                        ElementRole.TOOLBAR,
                        ElementRole.UNKNOWN);
    }

    @Test
    void onlyAProgramWithMoreRightsIsOutOfReach() {
        Optional<Integer> medium = Optional.of(0x2000);
        Optional<Integer> high = Optional.of(InputRestrictions.HIGH_INTEGRITY);

        assertThat(InputRestrictions.outranks(high, medium)).isTrue();
        assertThat(InputRestrictions.outranks(Optional.empty(), medium)).isTrue();
        assertThat(InputRestrictions.outranks(medium, medium)).isFalse();
        assertThat(InputRestrictions.outranks(Optional.empty(), high)).isFalse();
    }

    @Test
    void aChordTakesTheModifiersThatItsLayoutNeeds() {
        IntUnaryOperator german = character -> character == '@' ? 0x651 : -1;

        assertThat(VirtualKey.of(KeyChord.parse(List.of("@")), german))
                .extracting(VirtualKey::code)
                .containsExactly(0xA2, 0xA4, 0x51);
        assertThat(VirtualKey.of(KeyChord.parse(List.of("ctrl+a")), _ -> -1))
                .extracting(VirtualKey::code)
                .containsExactly(0xA2, 0x41);
        fails(Code.NOT_SUPPORTED, () -> VirtualKey.of(KeyChord.parse(List.of("ctrl+ж")), german));
    }

    @Test
    void aGuidAndAnArrayInAVariantHaveWindowsLayouts() {
        try (var memory = new NativeMemory()) {
            byte[] guid = new byte[16];
            NativeMemory.at(ComObject.guid(memory, "34723aff-0c9d-49d0-9896-7ab52df8cd8a"), 16)
                    .get(guid);
            long items = memory.block(8).integer(0, 42).integer(4, 7).address();
            NativeMemory.Block variant = memory.block(24)
                    .integer(0, 0x2003)
                    .pointer(
                            8,
                            memory.block(32).pointer(16, items).integer(24, 2).address());

            assertThat(HexFormat.of().formatHex(guid)).isEqualTo("ff3a72349d0cd04998967ab52df8cd8a");
            assertThat(ComObject.decode(variant.bytes())).contains(List.of(42.0, 7.0));
        }
    }
}
