/** Recognises the text in pictures of a screen, with the Tesseract library. */
@NullMarked
package dev.deskhand.ui.ocr;

import org.jspecify.annotations.NullMarked;
