package dev.deskhand.app.cli;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.tool.Tool;
import java.util.Iterator;

/** Every tool's name, for shell completion. Nothing is made until it is asked. */
final class ToolNameCompletions implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
        try (var product = new AssembledProduct()) {
            return product.toolbox().families().stream()
                    .flatMap(family -> family.tools().stream())
                    .map(Tool::name)
                    .toList()
                    .iterator();
        }
    }
}
