/** Screenshots on headless sway, beside grim. */
@NullMarked
package dev.deskhand.bench.wayland;

import org.jspecify.annotations.NullMarked;
