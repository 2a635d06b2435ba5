package dev.deskhand.agent.policy;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/**
 * What a tool does, whichever host has it and under whatever name. A policy, a hook's filter or a function that names a
 * kind means each of its tools.
 */
public enum ToolKind {
    BASH("bash shell shell_command local_shell exec_command write_stdin powershell pwsh monitor interactive_terminal"
            + " js_repl run_code cordis_run computer_exec"),
    EDIT("edit multiedit notebookedit hashline_edit apply_patch patch str_replace_editor lsp_rename lsp_move_file"
            + " lsp_edit_symbol lsp_execute_code_action lsp_format_document lsp_format_range"),
    WRITE("write apply_patch patch str_replace_editor"),
    READ("read read_image view_image hashline_read str_replace_editor"),
    GREP("grep"),
    GLOB("glob find"),
    LIST("list ls"),
    WEBFETCH("webfetch web_fetch"),
    WEBSEARCH("websearch web_search"),
    TASK("task agent spawn_agent resume_agent spawn_agents_on_csv workflow ralph subagent subagent_fork subagent_codex"
            + " subagent_claude_code graph_declare session_fork"),
    TODOWRITE("todowrite todo_write update_plan taskcreate taskupdate"),
    QUESTION("question askuserquestion ask_user_question request_user_input"),
    SKILL("skill"),

    /** Not a tool's kind but a call's: it reads or changes a file outside the workspace. */
    EXTERNAL_DIRECTORY("");

    /** The name under which rolebox started a child. */
    private static final String DISPATCH = "dispatch";

    /** Each name between two spaces. */
    private final String tools;

    ToolKind(String tools) {
        this.tools = " " + tools + " ";
    }

    /** Each kind that a call of this tool can be of. */
    public static Set<ToolKind> of(String tool) {
        String folded = " " + tool.toLowerCase(Locale.ROOT).replace(' ', '_') + " ";
        var kinds = EnumSet.allOf(ToolKind.class);
        kinds.removeIf(kind -> tool.isEmpty() || !kind.tools.contains(folded));
        return kinds;
    }

    /** Whether a name that a user wrote means this tool, by itself or by its kind. */
    public static boolean covers(String written, String tool) {
        return written.equalsIgnoreCase(tool) || of(tool).stream().anyMatch(kind -> kind.isNamed(written));
    }

    public boolean isNamed(String written) {
        return written.equalsIgnoreCase(name()) || (this == TASK && written.equalsIgnoreCase(DISPATCH));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
