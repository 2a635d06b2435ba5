package dev.deskhand.core.caller;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Chooses tools by full name or by namespace, the part of a name before its first underscore. An exclusion beats every
 * inclusion, and with no inclusion everything else is included.
 */
public record ToolFilter(Set<String> included, Set<String> excluded) {
    public static final ToolFilter ALL = new ToolFilter(Set.of(), Set.of());

    private static final String ALIAS = "rb_";

    /** The name without the prefix under which a host registers a tool whose own name is taken. */
    public static String canonical(String tool) {
        return tool.startsWith(ALIAS) ? tool.substring(ALIAS.length()) : tool;
    }

    /** Reads entries such as {@code computer,lsp_hover} or {@code *,!lsp}. */
    public static ToolFilter parse(String list) {
        var included = new HashSet<String>();
        var excluded = new HashSet<String>();
        for (String written : list.split(",")) {
            String entry = written.strip();
            boolean excludes = entry.startsWith("!");
            String name = excludes ? entry.substring(1).strip() : entry;
            if (!name.isEmpty()) {
                (excludes ? excluded : included).add(name);
            }
        }
        return new ToolFilter(Set.copyOf(included), Set.copyOf(excluded));
    }

    public boolean admits(String tool) {
        return !names(excluded, tool) && (included.isEmpty() || included.contains("*") || names(included, tool));
    }

    /** The entries that name none of the tools, which are likely typing mistakes. */
    public List<String> unmatched(Collection<String> tools) {
        return Stream.concat(included.stream(), excluded.stream())
                .filter(entry -> !entry.equals("*") && tools.stream().noneMatch(tool -> names(Set.of(entry), tool)))
                .sorted()
                .toList();
    }

    private static boolean names(Set<String> entries, String tool) {
        int underscore = tool.indexOf('_');
        return entries.contains(tool) || (underscore > 0 && entries.contains(tool.substring(0, underscore)));
    }
}
