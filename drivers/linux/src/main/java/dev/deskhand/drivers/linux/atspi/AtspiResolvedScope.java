package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.desktop.driver.Window;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a scope turned out to mean.
 *
 * @param programs the roots of one process, at least one
 * @param only the one window that is wanted, if not all are
 */
record AtspiResolvedScope(
        List<AtspiApplication> programs, @Nullable Window only) {}
