package dev.deskhand.acceptance.drivers;

import dev.deskhand.testkit.Lab;

class ContainerContractIT extends GuestContract {
    @Override
    Lab startLab() {
        return Lab.podman();
    }

    @Override
    String provider() {
        return "container";
    }
}
