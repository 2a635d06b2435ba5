/** YAML that users write, read so that every value knows its file and line. */
@NullMarked
package dev.deskhand.agent.yaml;

import org.jspecify.annotations.NullMarked;
