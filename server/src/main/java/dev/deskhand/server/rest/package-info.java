/** Plain HTTP for scripts: a route for each tool, its OpenAPI description, the event stream, health and metrics. */
@NullMarked
package dev.deskhand.server.rest;

import org.jspecify.annotations.NullMarked;
