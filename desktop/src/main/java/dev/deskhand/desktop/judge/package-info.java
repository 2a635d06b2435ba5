/** Who decides a goal run's next step: the question, the answer, and judges that are language models. */
@NullMarked
package dev.deskhand.desktop.judge;

import org.jspecify.annotations.NullMarked;
