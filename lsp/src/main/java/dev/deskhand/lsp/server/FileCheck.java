package dev.deskhand.lsp.server;

import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.Diagnostic;

/** What a server found in a file. An empty list means a clean file only where there is no gap. */
public record FileCheck(List<Diagnostic> found, Optional<CheckGap> gap) {}
