package dev.deskhand.acceptance.drivers;

import dev.deskhand.testkit.Lab;

class PodContractIT extends GuestContract {
    @Override
    Lab startLab() {
        return Lab.cluster();
    }

    @Override
    String provider() {
        return "kubernetes";
    }
}
