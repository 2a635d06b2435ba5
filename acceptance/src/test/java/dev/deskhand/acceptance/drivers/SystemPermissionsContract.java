package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.desktop.driver.SystemPermissions;
import org.junit.jupiter.api.Test;

/** For a system that asks its user, once they have agreed. */
public interface SystemPermissionsContract extends CapabilityContract {
    @Test
    default void whatWorksIsReportedAsGranted() {
        SystemPermissions permissions = desktop().permissions().orElseThrow();

        permissions.requireCapture(soon());

        assertThat(permissions.check(soon())).isEqualTo(new SystemPermissions.Granted(true, true, ""));
    }
}
