/** Callers that make separate requests: what keeps their things between requests, and how fast they may ask. */
@NullMarked
package dev.deskhand.server.callers;

import org.jspecify.annotations.NullMarked;
