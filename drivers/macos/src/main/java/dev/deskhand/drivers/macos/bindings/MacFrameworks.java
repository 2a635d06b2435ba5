package dev.deskhand.drivers.macos.bindings;

import dev.deskhand.core.ffi.NativeLibrary;

/** Where the system's frameworks are loaded from. */
final class MacFrameworks {
    private MacFrameworks() {}

    static NativeLibrary named(String name) {
        return new NativeLibrary("/System/Library/Frameworks/" + name + ".framework/" + name);
    }
}
