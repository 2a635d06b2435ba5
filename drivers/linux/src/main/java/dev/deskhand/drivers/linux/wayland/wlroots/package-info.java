/** Capture, input and windows on compositors that speak the wlroots protocols, such as sway, Hyprland, river and labwc. */
@NullMarked
package dev.deskhand.drivers.linux.wayland.wlroots;

import org.jspecify.annotations.NullMarked;
