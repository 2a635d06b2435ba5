/** What users add to Deskhand, from a role file or through {@code ServiceLoader}, and the registry of it. */
@NullMarked
package dev.deskhand.agent.extension;

import org.jspecify.annotations.NullMarked;
