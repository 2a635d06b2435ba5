/**
 * Turns an annotated record into its JSON Schema, its validation and its binding.
 * Tool arguments and configuration sections are both declared this way.
 */
@NullMarked
package dev.deskhand.core.schema;

import org.jspecify.annotations.NullMarked;
