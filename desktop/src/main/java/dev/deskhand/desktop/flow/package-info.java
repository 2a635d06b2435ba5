/** Rewrites desktop calls as the steps of a flow, with selectors and window titles in place of refs, ids and pixels. */
@NullMarked
package dev.deskhand.desktop.flow;

import org.jspecify.annotations.NullMarked;
