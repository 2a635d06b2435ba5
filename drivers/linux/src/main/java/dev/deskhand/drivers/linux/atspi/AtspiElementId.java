package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.drivers.common.accessibility.AccessibilityFailures;

/**
 * The name that this driver gives an element.
 *
 * @param row inside a row that its toolkit recycles, a digest of the row's text, so that another row is another element
 */
record AtspiElementId(int generation, AtspiAddress address, String row) {
    static AtspiElementId parse(String id) {
        String[] parts = id.split(" ", -1);
        if (parts.length != 4 || !parts[0].matches("\\d{1,9}")) {
            throw AccessibilityFailures.gone();
        }
        return new AtspiElementId(
                Integer.parseInt(parts[0]),
                AtspiAddress.of(parts[1], parts[2]).orElseThrow(AccessibilityFailures::gone),
                parts[3]);
    }

    @Override
    public String toString() {
        return generation + " " + address.bus() + " " + address.path() + " " + row;
    }
}
