/** The user's and the project's configuration files, the gates that they vote on, and workspace trust. */
@NullMarked
package dev.deskhand.core.config;

import org.jspecify.annotations.NullMarked;
