/** A double of the iii engine, real iii-sdk clients on it, and stand-ins for the workers that ours needs. */
@NullMarked
package dev.deskhand.testkit.iii;

import org.jspecify.annotations.NullMarked;
