/** Registers Deskhand in an agent host's configuration file, and changes nothing else in it. */
@NullMarked
package dev.deskhand.app.install;

import org.jspecify.annotations.NullMarked;
