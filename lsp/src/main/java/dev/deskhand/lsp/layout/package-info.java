/**
 * What the text itself says of a declaration and servers do not: its comments and decorators, where its statement ends,
 * and how it is indented. Nothing here asks a server or touches a file.
 */
@NullMarked
package dev.deskhand.lsp.layout;

import org.jspecify.annotations.NullMarked;
