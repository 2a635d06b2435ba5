package dev.deskhand.acceptance.drivers;

import dev.deskhand.testkit.ContainerTestbed;

class PodContractIT extends ProbedGuest {
    @Override
    ContainerTestbed startLab() {
        return ContainerTestbed.cluster();
    }

    @Override
    String provider() {
        return "kubernetes";
    }
}
