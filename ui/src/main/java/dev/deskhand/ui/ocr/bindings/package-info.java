/** The functions of the Tesseract library that are used, with no logic. */
@NullMarked
package dev.deskhand.ui.ocr.bindings;

import org.jspecify.annotations.NullMarked;
