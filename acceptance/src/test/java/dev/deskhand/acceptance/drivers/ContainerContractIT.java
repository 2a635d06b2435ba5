package dev.deskhand.acceptance.drivers;

import dev.deskhand.testkit.ContainerTestbed;

class ContainerContractIT extends GuestContract {
    @Override
    ContainerTestbed startLab() {
        return ContainerTestbed.podman();
    }

    @Override
    String provider() {
        return "container";
    }
}
