/** What Deskhand keeps on disk: the state database, a workspace's output, and owner-only files. */
@NullMarked
package dev.deskhand.core.storage;

import org.jspecify.annotations.NullMarked;
