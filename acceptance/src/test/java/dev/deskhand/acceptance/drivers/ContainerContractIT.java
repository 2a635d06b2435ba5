package dev.deskhand.acceptance.drivers;

import dev.deskhand.testkit.ContainerTestbed;

class ContainerContractIT extends ProbedGuest {
    @Override
    ContainerTestbed startLab() {
        return ContainerTestbed.podman();
    }

    @Override
    String provider() {
        return "container";
    }
}
