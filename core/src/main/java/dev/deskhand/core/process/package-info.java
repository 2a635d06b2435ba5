/** Child processes that never outlive Deskhand, however it ends. */
@NullMarked
package dev.deskhand.core.process;

import org.jspecify.annotations.NullMarked;
