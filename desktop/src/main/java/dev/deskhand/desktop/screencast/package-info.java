/** The live picture of a desktop. Only the newest frame is kept; watchers are told of a change and then fetch it. */
@NullMarked
package dev.deskhand.desktop.screencast;

import org.jspecify.annotations.NullMarked;
