package dev.deskhand.lsp;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.ConfigSection;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolFamily;
import dev.deskhand.lsp.catalogue.KnownLanguageServers;
import dev.deskhand.lsp.catalogue.LspSettings;
import dev.deskhand.lsp.catalogue.LspTimeouts;
import dev.deskhand.lsp.tools.LspTools;
import dev.deskhand.lsp.workspace.LanguageServerDoctor;
import dev.deskhand.lsp.workspace.LspWorkspaces;
import java.util.List;
import java.util.Optional;

/** The {@code lsp_*} tools. No class of LSP4J is loaded before the first call. */
public final class LspFamily implements ToolFamily {
    private final ChildProcesses children;
    private final LspTimeouts timeouts;
    private final Lazy<LspWorkspaces> workspaces;
    private final List<Tool<?>> tools;

    public LspFamily(ChildProcesses children) {
        this(children, LspTimeouts.USUAL);
    }

    LspFamily(ChildProcesses children, LspTimeouts timeouts) {
        this.children = children;
        this.timeouts = timeouts;
        workspaces = new Lazy<>(() -> new LspWorkspaces(children, timeouts));
        tools = new LspTools(workspaces, timeouts.call()).all();
    }

    @Override
    public String name() {
        return "lsp";
    }

    @Override
    public List<Tool<?>> tools() {
        return tools;
    }

    @Override
    public String instructions() {
        return "lsp_* tools start a file's language server on first use and see edits on disk at once. Lines and"
                + " characters count from 0. Rather than count columns, give `symbol` (a name, or Class.member), with"
                + " `line` if it has several meanings in the file; without filePath it means its declaration. After editing,"
                + " call lsp_diagnostics with changed: true.";
    }

    @Override
    public Optional<ConfigSection<?>> section() {
        return Optional.of(LspSettings.SECTION);
    }

    @Override
    public List<DoctorFinding> diagnose(Caller caller, LiveConfig config, Deadline deadline) {
        var known = new KnownLanguageServers(config.section(LspSettings.SECTION));
        return new LanguageServerDoctor(children, timeouts).examine(known, caller, deadline);
    }

    @Override
    public void release(Caller caller) {
        leaveWorkspace(caller);
    }

    @Override
    public void leaveWorkspace(Caller caller) {
        workspaces.ifMade().ifPresent(made -> made.release(caller));
    }

    @Override
    public void close() {
        workspaces.ifMade().ifPresent(LspWorkspaces::close);
    }
}
