/** The runtime's end of the hosts' adapters and of their native command hooks. */
@NullMarked
package dev.deskhand.server.hosts;

import org.jspecify.annotations.NullMarked;
