/** The thin binding to Apple's frameworks. What a "Create" or "Copy" function returns is ours to release; nothing else is. */
@NullMarked
package dev.deskhand.drivers.macos.frameworks;

import org.jspecify.annotations.NullMarked;
