/** Reads what programs hold, whole: documents, fields, tables and the text in their pixels. */
@NullMarked
package dev.deskhand.desktop.content;

import org.jspecify.annotations.NullMarked;
