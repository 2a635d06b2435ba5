package dev.deskhand.acceptance.elements;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.acceptance.elements.ElementsFixture.Kit;
import dev.deskhand.acceptance.elements.ElementsFixture.Program;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SandboxElementsIT extends ToolkitContract {
    @Override
    ElementsFixture open() {
        return ElementsFixture.inSandbox();
    }

    @Test
    void aProgramsSocketThatLinksToTheHostIsNotFollowedAndItsTreeIsStillRead() throws IOException {
        Path outside = fixture.scratch.root().resolve("host-socket");
        try (var listener =
                ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(outside))) {
            listener.configureBlocking(false);
            Program form = fixture.start("", fixture.command(Kit.GTK3));
            fixture.start(
                            "",
                            "sh -c 'for s in /run/desk/at-spi2-socket-*; do ln -sf " + outside
                                    + " $s || exit; done; zenity --info'")
                    .end();
            assertThat(form.outline()).contains("button \"Save\"");
            assertThat(listener.accept()).isNull();
            form.end();
        }
    }
}
