/**
 * The declarations of macOS's frameworks, as their headers have them. The caller must release what a function with
 * {@code Create} or {@code Copy} in its name gives, and what {@code alloc} and {@code new} do.
 */
@NullMarked
package dev.deskhand.drivers.macos.bindings;

import org.jspecify.annotations.NullMarked;
