/**
 * Reading, finding and working elements on any desktop that has them, and telling what an action changed. Nothing
 * here knows of tools or sessions: a caller brings a desktop, its refs and its own limits.
 */
@NullMarked
package dev.deskhand.desktop.element;

import org.jspecify.annotations.NullMarked;
