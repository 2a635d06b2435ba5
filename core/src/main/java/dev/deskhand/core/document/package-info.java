/**
 * The YAML, JSON and Markdown files that users write: read so that every value knows its line, bound to records, and
 * followed as they change. No other package knows a YAML library.
 */
@NullMarked
package dev.deskhand.core.document;

import org.jspecify.annotations.NullMarked;
