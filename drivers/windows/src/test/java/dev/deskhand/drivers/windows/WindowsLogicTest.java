package dev.deskhand.drivers.windows;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.ffi.NativeMemory;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.drivers.common.accessibility.AccessibleNode;
import dev.deskhand.drivers.windows.UiaProperties.Property;
import dev.deskhand.drivers.windows.bindings.Advapi32;
import dev.deskhand.drivers.windows.bindings.Ole32.Guid;
import dev.deskhand.drivers.windows.bindings.OleAut32.Variant;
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

    private final NativeMemory guid = new NativeMemory(Guid.of("34723aff-0c9d-49d0-9896-7ab52df8cd8a"));
    private final NativeMemory memory = new NativeMemory(64);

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
        Optional<Integer> high = Optional.of(Advapi32.SECURITY_MANDATORY_HIGH_RID);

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
        byte[] bytes = new byte[16];
        NativeMemory.bytes(guid.pointer(), 16).get(bytes);
        long array = memory.pointer().address() + 24;
        NativeMemory.bytes(memory.pointer(), 64)
                .putInt(0, 0x2003)
                .putLong(8, array)
                .putLong(24 + 16, array + 32)
                .putInt(24 + 24, 2)
                .putInt(24 + 32, 42)
                .putInt(24 + 36, 7);

        assertThat(HexFormat.of().formatHex(bytes)).isEqualTo("ff3a72349d0cd04998967ab52df8cd8a");
        assertThat(ComResults.decode(NativeMemory.read(memory.pointer(), Variant.class)))
                .contains(List.of(42.0, 7.0));
    }
}
