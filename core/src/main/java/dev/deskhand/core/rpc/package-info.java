/** What our protocols share: messages framed one to a line, and the table of requests that await replies. */
@NullMarked
package dev.deskhand.core.rpc;

import org.jspecify.annotations.NullMarked;
