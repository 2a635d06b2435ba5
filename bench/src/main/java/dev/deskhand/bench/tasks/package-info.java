/** What whole tasks cost in calls, characters, pixels and time, when a script does them with each product. */
@NullMarked
package dev.deskhand.bench.tasks;

import org.jspecify.annotations.NullMarked;
