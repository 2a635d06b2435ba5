/** The one place where the parts are wired together. */
@NullMarked
package dev.deskhand.app.product;

import org.jspecify.annotations.NullMarked;
