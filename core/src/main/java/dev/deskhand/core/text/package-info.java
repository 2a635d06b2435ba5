/** Text as models and people meet it: quoted, cut, paged, misspelt, and saved in odd encodings. */
@NullMarked
package dev.deskhand.core.text;

import org.jspecify.annotations.NullMarked;
