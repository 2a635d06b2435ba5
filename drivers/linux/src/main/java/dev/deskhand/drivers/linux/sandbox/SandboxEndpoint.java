package dev.deskhand.drivers.linux.sandbox;

import dev.deskhand.drivers.linux.system.StreamSocket;
import dev.deskhand.drivers.linux.x11.wire.X11Endpoint;
import java.io.IOException;

/** A sandbox's X server. It needs no cookie, since nobody but the sandbox and its owner can reach the socket. */
record SandboxEndpoint(BubblewrapSandbox sandbox) implements X11Endpoint {
    @Override
    public String name() {
        return "the sandbox's X server";
    }

    @Override
    public int screen() {
        return 0;
    }

    @Override
    public StreamSocket connect() throws IOException {
        return sandbox.root().connect(BubblewrapCommand.X_SOCKET);
    }

    @Override
    public byte[] cookie() {
        return new byte[0];
    }
}
