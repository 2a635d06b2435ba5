package dev.deskhand.drivers.linux.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SandboxRequirementsTest {
    @Test
    void whereAppArmorForbidsUserNamespacesItsCureIsGiven() {
        assertThat(SandboxRequirements.refused(
                                "bwrap: setting up uid map: Permission denied",
                                name -> name.contains("apparmor") ? "1" : "")
                        .nextStep())
                .contains("apparmor_parser");
    }
}
