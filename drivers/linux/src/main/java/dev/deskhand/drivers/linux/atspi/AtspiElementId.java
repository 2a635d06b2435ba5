package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;

/**
 * The name that this driver gives an element.
 *
 * @param row inside a row that its toolkit recycles, a digest of the row's text, so that another row is another element
 */
record AtspiElementId(int generation, AtspiAddress address, String row) {
    static AtspiElementId parse(String id) {
        String[] parts = id.split(" ", -1);
        if (parts.length != 4 || !parts[0].matches("\\d{1,9}")) {
            throw gone();
        }
        return new AtspiElementId(
                Integer.parseInt(parts[0]),
                AtspiAddress.of(parts[1], parts[2]).orElseThrow(AtspiElementId::gone),
                parts[3]);
    }

    static Failure gone() {
        return new Failure(
                Code.STALE_REF,
                "that element no longer exists",
                "get a new ref from computer_observe or computer_find");
    }

    @Override
    public String toString() {
        return generation + " " + address.bus() + " " + address.path() + " " + row;
    }
}
