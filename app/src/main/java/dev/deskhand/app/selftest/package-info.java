/** {@code deskhand doctor --self-test}: drives a window of its own on the real desktop, and asks that window what arrived. */
@NullMarked
package dev.deskhand.app.selftest;

import org.jspecify.annotations.NullMarked;
