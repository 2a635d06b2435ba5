/** How things are timed, weighed and reported, and where the peers come from. */
@NullMarked
package dev.deskhand.bench.measure;

import org.jspecify.annotations.NullMarked;
