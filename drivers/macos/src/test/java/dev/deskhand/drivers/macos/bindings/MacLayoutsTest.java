package dev.deskhand.drivers.macos.bindings;

import static dev.deskhand.testkit.StructAssertions.assertLayout;

import dev.deskhand.drivers.macos.bindings.CoreFoundation.CfRange;
import dev.deskhand.drivers.macos.bindings.CoreGraphics.CgPoint;
import dev.deskhand.drivers.macos.bindings.CoreGraphics.CgRect;
import dev.deskhand.drivers.macos.bindings.CoreGraphics.CgSize;
import dev.deskhand.drivers.macos.bindings.LibSystem.BlockDescriptor;
import dev.deskhand.drivers.macos.bindings.LibSystem.BlockLiteral;
import org.junit.jupiter.api.Test;

/** A {@code CGFloat} is a double and a {@code CFIndex} a long; blocks are as Clang's ABI for them says. */
class MacLayoutsTest {
    @Test
    void eachStructHasTheSizeAndOffsetsOfItsHeader() {
        assertLayout(CgPoint.class, 16, 0, 8);
        assertLayout(CgSize.class, 16, 0, 8);
        assertLayout(CgRect.class, 32, 0, 16);
        assertLayout(CfRange.class, 16, 0, 8);
        assertLayout(BlockLiteral.class, 40, 0, 8, 12, 16, 24, 32);
        assertLayout(BlockDescriptor.class, 24, 0, 8, 16);
    }
}
