/**
 * A D-Bus client for peers that may be frozen or hostile: calls are pipelined, every wait has a deadline, and
 * messages are bounded in size. It offers no objects of its own.
 */
@NullMarked
package dev.deskhand.drivers.linux.dbus;

import org.jspecify.annotations.NullMarked;
