/** The bus's judge worker as the judge of goal runs. */
@NullMarked
package dev.deskhand.iii.judge;

import org.jspecify.annotations.NullMarked;
