package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.desktop.driver.ExchangeFolder;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What every sandbox has besides its desktop. */
public interface SandboxLifecycleContract extends CapabilityContract {
    @Test
    default void aFileGoesThroughTheExchangeFolderWhole() {
        byte[] content = new byte[200_001];
        new Random(7).nextBytes(content);
        String name = "sub dir/-it's $(odd) é.bin";
        ExchangeFolder exchange = desktop().exchange();

        exchange.put(name, content, soon());

        assertThat(exchange.list(soon())).contains(new ExchangeFolder.Entry(name, content.length));
        assertThat(exchange.get(name, soon())).isEqualTo(content);
        fails(Code.FILE_NOT_FOUND, () -> exchange.get("absent", soon()));
    }

    @Test
    default void itHasNotEndedWhileItWorks() {
        assertThat(desktop().sandbox().orElseThrow().ended()).isNotDone();
    }
}
