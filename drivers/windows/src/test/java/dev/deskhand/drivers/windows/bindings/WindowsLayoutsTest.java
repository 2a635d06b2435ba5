package dev.deskhand.drivers.windows.bindings;

import static dev.deskhand.testkit.StructAssertions.assertLayout;

import dev.deskhand.core.process.bindings.Kernel32Jobs.BasicLimitInformation;
import dev.deskhand.core.process.bindings.Kernel32Jobs.ExtendedLimitInformation;
import dev.deskhand.drivers.windows.bindings.Advapi32.Sid;
import dev.deskhand.drivers.windows.bindings.Advapi32.TokenMandatoryLabel;
import dev.deskhand.drivers.windows.bindings.Gdi32.BitmapInfo;
import dev.deskhand.drivers.windows.bindings.Gdi32.BitmapInfoHeader;
import dev.deskhand.drivers.windows.bindings.Ole32.Guid;
import dev.deskhand.drivers.windows.bindings.OleAut32.SafeArray;
import dev.deskhand.drivers.windows.bindings.OleAut32.Variant;
import dev.deskhand.drivers.windows.bindings.Shell32.ShellExecuteInfo;
import dev.deskhand.drivers.windows.bindings.User32.InputRecord;
import dev.deskhand.drivers.windows.bindings.User32.KeybdInput;
import dev.deskhand.drivers.windows.bindings.User32.MenuBarInfo;
import dev.deskhand.drivers.windows.bindings.User32.MonitorInfoEx;
import dev.deskhand.drivers.windows.bindings.User32.MouseInput;
import dev.deskhand.drivers.windows.bindings.User32.WinPoint;
import dev.deskhand.drivers.windows.bindings.User32.WinRect;
import dev.deskhand.drivers.windows.bindings.User32.WindowPlacement;
import org.junit.jupiter.api.Test;

/** The figures are what gcc makes of mingw-w64's headers, for x86-64. */
class WindowsLayoutsTest {
    @Test
    void eachStructHasTheSizeAndOffsetsOfItsHeader() {
        assertLayout(WinPoint.class, 8, 0, 4);
        assertLayout(WinRect.class, 16, 0, 4, 8, 12);
        assertLayout(MonitorInfoEx.class, 104, 0, 4, 20, 36, 40);
        assertLayout(MenuBarInfo.class, 48, 0, 4, 24, 32, 40);
        assertLayout(WindowPlacement.class, 44, 0, 4, 8, 12, 20, 28);
        assertLayout(InputRecord.class, 40, 0, 8);
        assertLayout(MouseInput.class, 32, 0, 4, 8, 12, 16, 24);
        assertLayout(KeybdInput.class, 24, 0, 2, 4, 8, 16);
        assertLayout(BitmapInfoHeader.class, 40, 0, 4, 8, 12, 14, 16, 20, 24, 28, 32, 36);
        assertLayout(BitmapInfo.class, 44, 0, 40);
        assertLayout(Sid.class, 12, 0, 1, 2, 8);
        assertLayout(TokenMandatoryLabel.class, 16, 0, 8);
        assertLayout(ShellExecuteInfo.class, 112, 0, 4, 8, 16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104);
        assertLayout(Guid.class, 16, 0, 4, 6, 8);
        assertLayout(Variant.class, 24, 0, 2, 4, 6, 8, 16);
        assertLayout(SafeArray.class, 32, 0, 2, 4, 8, 16, 24, 28);
        assertLayout(BasicLimitInformation.class, 64, 0, 8, 16, 24, 32, 40, 48, 56, 60);
        assertLayout(ExtendedLimitInformation.class, 144, 0, 64, 112, 120, 128, 136);
    }
}
