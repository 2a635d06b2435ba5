/** Sessions as the bus knows them: their scaled screen, their short-lived refs, and their records in {@code state}. */
@NullMarked
package dev.deskhand.iii.session;

import org.jspecify.annotations.NullMarked;
