/** Goal runs: a judge picks each step from a program's tree, and the run takes it. */
@NullMarked
package dev.deskhand.desktop.run;

import org.jspecify.annotations.NullMarked;
