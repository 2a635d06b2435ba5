/** The YAML file of a flow: reading it, writing it, and putting inputs into it. */
@NullMarked
package dev.deskhand.flows.file;

import org.jspecify.annotations.NullMarked;
