/** What an agent host tells Deskhand, and what Deskhand can have it do. */
@NullMarked
package dev.deskhand.agent.host;

import org.jspecify.annotations.NullMarked;
