/** Which desktop a call reaches, who owns it, and the order in which input gets to it. */
@NullMarked
package dev.deskhand.desktop.session;

import org.jspecify.annotations.NullMarked;
