package dev.deskhand.core.ffi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.ffi.NativeLayouts.Length;
import dev.deskhand.core.ffi.NativeLibrary.AddressOf;
import dev.deskhand.core.ffi.NativeLibrary.Variable;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Against this system's own C library. */
class NativeLibraryTest {
    private static final CLibrary C = new NativeLibrary("libc.so.6").bind(CLibrary.class);
    private static final Maths MATHS = new NativeLibrary("libm.so.6").bind(Maths.class);

    /** A complex number travels as a point does. */
    record Complex(double real, double imaginary) {}

    record Quotient(long quotient, long remainder) {}

    record Mixed(
            byte a,
            double b,
            char c,
            Complex d,
            short e,
            @Length(3) int[] f,
            float g,
            NativePointer h,
            boolean i) {}

    sealed interface Either {}

    record Narrow(byte value) implements Either {}

    record Wide(long value) implements Either {}

    record Tagged(int tag, Either content) {}

    interface Maths {
        Complex conj(Complex number);

        long lround(double number);

        float ldexpf(float number, int exponent);
    }

    interface CLibrary {
        long strlen(String text);

        int atoi(String text);

        Quotient ldiv(long dividend, long divisor);

        NativePointer strerror(int error);

        NativePointer memcpy(NativeRef<Mixed> to, NativeRef<Mixed> from, long bytes);

        NativePointer memmove(byte[] to, List<Tagged> from, long bytes);

        void qsort(int[] items, long count, long bytesOfOne, NativeCallback compare);

        /** Has seven parameters. */
        int getnameinfo(byte[] address, int bytes, byte[] host, int hostBytes, byte[] port, int portBytes, int flags);

        @Variable
        int opterr();

        @AddressOf("opterr")
        NativePointer addressOfOpterr();

        void no_such_function();
    }

    @Test
    void numbersAndStructsGoBothWaysByValue() {
        assertThat(MATHS.conj(new Complex(3, 4))).isEqualTo(new Complex(3, -4));
        assertThat(MATHS.lround(41.6)).isEqualTo(42);
        assertThat(MATHS.ldexpf(1.5f, -1)).isEqualTo(0.75f);
        assertThat(C.ldiv(-7, 2)).isEqualTo(new Quotient(-3, -1));
        assertThat(C.atoi("-5")).isEqualTo(-5);
        assertThat(C.strlen("grün")).isEqualTo(5);
        assertThat(NativeMemory.read(C.strerror(2), Byte.class)).isEqualTo((byte) 'N');
    }

    @Test
    void aStructIsPaddedAsCPadsIt() {
        assertThat(Stream.of("a", "b", "c", "d", "e", "f", "g", "h", "i")
                        .map(field -> NativeLayouts.offsetOf(Mixed.class, field)))
                .containsExactly(0, 8, 16, 24, 40, 44, 56, 64, 72);
        assertThat(NativeLayouts.sizeOf(Mixed.class)).isEqualTo(80);
    }

    @Test
    void anyStructComesBackAsItWent() {
        var random = new Random(1);
        for (int round = 0; round < 200; round++) {
            var sent = new Mixed(
                    (byte) random.nextInt(),
                    random.nextGaussian(),
                    (char) random.nextInt(),
                    new Complex(random.nextGaussian(), random.nextGaussian()),
                    (short) random.nextInt(),
                    random.ints(3).toArray(),
                    random.nextFloat(),
                    new NativePointer(random.nextLong()),
                    random.nextBoolean());
            var received = new NativeRef<>(Mixed.class);

            C.memcpy(received, NativeRef.to(sent), NativeLayouts.sizeOf(Mixed.class));

            assertThat(received.get()).usingRecursiveComparison().isEqualTo(sent);
        }
    }

    @Test
    void aUnionHasRoomForItsWidestMember() {
        byte[] bytes = new byte[32];

        C.memmove(bytes, List.of(new Tagged(1, new Narrow((byte) -1)), new Tagged(2, new Wide(-2))), bytes.length);

        assertThat(HexFormat.of().formatHex(bytes))
                .isEqualTo("0100000000000000" + "ff00000000000000" + "0200000000000000" + "feffffffffffffff");
    }

    @Test
    void argumentsBeyondTheRegistersArrive() {
        byte[] address = Arrays.copyOf(new byte[] {2, 0, 0, 22, 127, 0, 0, 1}, 16);
        byte[] port = new byte[3];
        int numbersOnly = 3;

        assertThat(C.getnameinfo(address, address.length, null, 0, port, port.length, numbersOnly))
                .isZero();
        assertThat(port).containsExactly('2', '2', 0);
    }

    @Test
    void aVariableGivesItsValueOrItsAddress() {
        assertThat(C.opterr()).isEqualTo(1);
        assertThat(NativeMemory.read(C.addressOfOpterr(), Integer.class)).isEqualTo(1);
    }

    @Test
    void aCallbackIsCalledAndAnArrayIsCopiedBack() {
        int[] items = {3, -1, 2};

        C.qsort(
                items,
                items.length,
                Integer.BYTES,
                NativeCallback.of((one, other, _) -> Integer.compare(
                        NativeMemory.read(new NativePointer(one), Integer.class),
                        NativeMemory.read(new NativePointer(other), Integer.class))));

        assertThat(items).containsExactly(-1, 2, 3);
    }

    @Test
    void anExceptionInACallbackDoesNotEndTheProcess() {
        var calls = new AtomicInteger();

        C.qsort(new int[2], 2, Integer.BYTES, NativeCallback.of((_, _, _) -> {
            calls.incrementAndGet();
            throw new IllegalStateException("expected by this test");
        }));

        assertThat(calls).hasValue(1);
    }

    @Test
    void whatIsMissingIsNamedInACodedFailure() {
        CLibrary absent = new NativeLibrary("libabsent.so").bind(CLibrary.class);

        assertThatThrownBy(C::no_such_function)
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.code()).isEqualTo(Code.DRIVER_UNAVAILABLE))
                .hasMessageContaining("no no_such_function in libc.so.6");
        assertThatThrownBy(() -> absent.strlen("")).hasMessageContaining("no libabsent.so");
        assertThatThrownBy(() -> NativeMemory.read(NativePointer.NULL, Long.class))
                .isInstanceOf(Failure.class);
    }
}
