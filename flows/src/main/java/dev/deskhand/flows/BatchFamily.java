package dev.deskhand.flows;

import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolFamily;
import java.util.List;

/** The tools that save model calls by running other tools. */
public final class BatchFamily implements ToolFamily {
    @Override
    public String name() {
        return "batch";
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(BatchTool.tool());
    }

    @Override
    public String instructions() {
        return "Put steps that need no look in between into one batch call.";
    }
}
