package dev.deskhand.drivers.windows.bindings;

import dev.deskhand.core.ffi.NativeLayouts.Length;
import dev.deskhand.core.ffi.NativeLibrary;
import dev.deskhand.core.ffi.NativePointer;
import dev.deskhand.core.ffi.NativeRef;
import dev.deskhand.drivers.windows.bindings.Kernel32.KernelHandle;

/** Access tokens: {@code securitybaseapi.h} and {@code winnt.h}. */
public interface Advapi32 {
    Advapi32 ADVAPI32 = new NativeLibrary("advapi32").bind(Advapi32.class);

    int TOKEN_QUERY = 8;
    int TokenIntegrityLevel = 25;
    int SECURITY_MANDATORY_HIGH_RID = 0x3000;

    /** With the one sub-authority that an integrity level has. */
    record Sid(
            byte revision,
            byte subAuthorityCount,
            @Length(6) byte[] identifierAuthority,
            int subAuthority) {}

    /** Windows puts what {@code sid} points to behind it, in the same buffer. */
    record TokenMandatoryLabel(NativePointer sid, int attributes) {}

    boolean OpenProcessToken(KernelHandle process, int access, NativeRef<KernelHandle> token);

    boolean GetTokenInformation(
            KernelHandle token, int kind, NativePointer information, int bytes, NativeRef<Integer> needed);
}
