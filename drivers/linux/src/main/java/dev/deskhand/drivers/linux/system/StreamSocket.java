package dev.deskhand.drivers.linux.system;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * A socket that, unlike Java's, reaches abstract addresses and passes descriptors. One platform thread connects, reads
 * and closes. Any thread may send, which never blocks, or shut the socket down.
 */
public final class StreamSocket implements AutoCloseable {
    private static final short UNIX = 1;
    private static final short INET = 2;
    private static final short INET6 = 10;
    private static final int STREAM = 1;
    private static final int SOL_SOCKET = 1;
    private static final int SO_SNDTIMEO = 21;
    private static final int SCM_RIGHTS = 1;
    private static final int SO_PEERCRED = 17;
    private static final int MSG_CMSG_CLOEXEC = 0x40000000;
    private static final int CONTROL_BYTES = 256;
    private static final int MAX_UNTAKEN_DESCRIPTORS = 256;
    private static final int TCP = 6;
    private static final int TCP_NODELAY = 1;
    private static final int NO_WAIT_NO_SIGNAL = 0x4040;
    private static final int CONNECT_SECONDS = 5;
    private static final int BUFFER_BYTES = 64 << 10;

    private final FileDescriptorHandle socket;
    private final boolean local;
    private final MemorySegment incoming = Arena.ofAuto().allocate(BUFFER_BYTES);
    private final Queue<FileDescriptorHandle> received = new ConcurrentLinkedQueue<>();
    private boolean receivesDescriptors;
    private int readFrom;
    private int readTo;

    private StreamSocket(short family, byte[] address) throws IOException {
        local = family == UNIX;
        socket = new FileDescriptorHandle(Libc.SOCKET.call(family, STREAM | Libc.O_CLOEXEC, 0));
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment patience = arena.allocateFrom(JAVA_LONG, CONNECT_SECONDS, 0);
            Libc.SETSOCKOPT.call(socket.number(), SOL_SOCKET, SO_SNDTIMEO, patience.address(), patience.byteSize());
            if (!local) {
                long on = arena.allocateFrom(JAVA_INT, 1).address();
                Libc.SETSOCKOPT.call(socket.number(), TCP, TCP_NODELAY, on, Integer.BYTES);
            }
            ByteBuffer whole = ByteBuffer.allocate(2 + address.length).order(ByteOrder.nativeOrder());
            MemorySegment to = arena.allocateFrom(
                    JAVA_BYTE, whole.putShort(family).put(address).array());
            Libc.CONNECT.call(socket.number(), to.address(), to.byteSize());
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    /** A name that starts with NUL is in the abstract namespace. */
    public static StreamSocket unix(String name) throws IOException {
        return new StreamSocket(UNIX, name.getBytes(UTF_8));
    }

    public static StreamSocket tcp(InetAddress host, int port) throws IOException {
        byte[] address = host.getAddress();
        boolean four = address.length == 4;
        ByteBuffer rest = ByteBuffer.allocate(four ? 14 : 26).putShort((short) port);
        return new StreamSocket(
                four ? INET : INET6, rest.put(four ? 2 : 6, address).array());
    }

    /** From now on keeps the descriptors that the peer sends, for {@link #takeDescriptor}. */
    public void keepDescriptors() {
        receivesDescriptors = true;
    }

    public boolean passesDescriptors() {
        return local;
    }

    /** Fills a range of the array, waiting as long as it takes. */
    public void read(byte[] into, int from, int to) throws IOException {
        for (int at = from; at < to; ) {
            if (readFrom == readTo) {
                readFrom = 0;
                readTo = receivesDescriptors
                        ? receiveMessage()
                        : Libc.RECV.call(socket.number(), incoming.address(), BUFFER_BYTES, 0);
                if (readTo == 0) {
                    throw new EOFException("the other side closed the connection");
                }
            }
            int count = Math.min(to - at, readTo - readFrom);
            MemorySegment.copy(incoming, JAVA_BYTE, readFrom, into, at, count);
            readFrom += count;
            at += count;
        }
    }

    /** Memory is taken as the bytes arrive, so that announcing many costs us nothing. */
    public byte[] readBytes(int count) throws IOException {
        byte[] bytes = new byte[Math.min(count, BUFFER_BYTES)];
        read(bytes, 0, bytes.length);
        while (bytes.length < count) {
            int filled = bytes.length;
            bytes = Arrays.copyOf(bytes, (int) Math.min(count, 2L * filled));
            read(bytes, filled, bytes.length);
        }
        return bytes;
    }

    /** The oldest descriptor that came with what has been read. Throws if there is none. */
    public FileDescriptorHandle takeDescriptor() {
        return received.remove();
    }

    /** The process at the other end, or 0 if that cannot be told. */
    public synchronized long peerPid() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment ucred = arena.allocate(JAVA_INT, 3);
            long length = arena.allocateFrom(JAVA_INT, (int) ucred.byteSize()).address();
            Libc.GETSOCKOPT.call(socket.number(), SOL_SOCKET, SO_PEERCRED, ucred.address(), length);
            return ucred.get(JAVA_INT, 0);
        } catch (ErrnoException _) {
            return 0;
        }
    }

    private int receiveMessage() throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment iovec = arena.allocateFrom(JAVA_LONG, incoming.address(), BUFFER_BYTES);
            MemorySegment cmsghdr = arena.allocate(CONTROL_BYTES, Long.BYTES);
            MemorySegment msghdr =
                    arena.allocateFrom(JAVA_LONG, 0, 0, iovec.address(), 1, cmsghdr.address(), CONTROL_BYTES, 0);
            int count = Libc.RECVMSG.call(socket.number(), msghdr.address(), MSG_CMSG_CLOEXEC);
            if (cmsghdr.get(JAVA_INT, 8) == SOL_SOCKET && cmsghdr.get(JAVA_INT, 12) == SCM_RIGHTS) {
                for (long at = 16; at < cmsghdr.get(JAVA_LONG, 0); at += Integer.BYTES) {
                    received.add(new FileDescriptorHandle(cmsghdr.get(JAVA_INT, at)));
                }
            }
            if (received.size() > MAX_UNTAKEN_DESCRIPTORS) {
                throw new IOException("it sent descriptors that nothing asked for");
            }
            return count;
        }
    }

    /** Sends what fits, and returns how many bytes that was. The descriptor travels with the first of them. */
    public synchronized int send(byte[] bytes, int from, @Nullable FileDescriptorHandle passed) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            int count = Math.min(bytes.length - from, BUFFER_BYTES);
            MemorySegment data = arena.allocate(count);
            MemorySegment.copy(bytes, from, data, JAVA_BYTE, 0, count);
            if (passed == null) {
                return Libc.SEND.call(socket.number(), data.address(), count, NO_WAIT_NO_SIGNAL);
            }
            MemorySegment iovec = arena.allocateFrom(JAVA_LONG, data.address(), count);
            MemorySegment cmsghdr = arena.allocateFrom(JAVA_INT, 0, 0, SOL_SOCKET, SCM_RIGHTS, passed.number(), 0);
            cmsghdr.set(JAVA_LONG.withByteAlignment(4), 0, 20);
            MemorySegment msghdr =
                    arena.allocateFrom(JAVA_LONG, 0, 0, iovec.address(), 1, cmsghdr.address(), cmsghdr.byteSize(), 0);
            return Libc.SENDMSG.call(socket.number(), msghdr.address(), NO_WAIT_NO_SIGNAL);
        } catch (ErrnoException e) {
            if (e.errno == ErrnoException.WOULD_BLOCK) {
                return 0;
            }
            throw e;
        }
    }

    /** Wakes the reading thread. What was sent before still arrives. */
    public synchronized void shutdown() {
        try {
            Libc.SHUTDOWN.callIgnoringErrors(socket.number(), 2);
        } catch (ErrnoException _) {
            // Closed already.
        }
    }

    @Override
    public synchronized void close() {
        received.forEach(FileDescriptorHandle::close);
        socket.close();
    }
}
