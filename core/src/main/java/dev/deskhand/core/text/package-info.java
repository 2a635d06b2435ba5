/** Text as models and people meet it: decoded, quoted, cut, paged and misspelt. */
@NullMarked
package dev.deskhand.core.text;

import org.jspecify.annotations.NullMarked;
