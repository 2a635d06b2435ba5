/** What a tool is, what it is given and what it returns. A tool is declared once, as a record of arguments and a handler. */
@NullMarked
package dev.deskhand.core.tool;

import org.jspecify.annotations.NullMarked;
