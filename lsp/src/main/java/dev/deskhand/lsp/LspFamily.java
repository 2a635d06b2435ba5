package dev.deskhand.lsp;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.config.Section;
import dev.deskhand.core.process.Children;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.core.tool.Family;
import dev.deskhand.core.tool.Finding;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.lsp.catalogue.KnownServers;
import dev.deskhand.lsp.catalogue.Limits;
import dev.deskhand.lsp.catalogue.LspSettings;
import dev.deskhand.lsp.catalogue.ServerSpec;
import dev.deskhand.lsp.tools.LspTools;
import dev.deskhand.lsp.workspace.Workspaces;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The {@code lsp_*} tools. No class of LSP4J is loaded before the first call. */
public final class LspFamily implements Family {
    private final Lazy<Workspaces> workspaces;
    private final List<Tool<?>> tools;

    public LspFamily(Children children) {
        this(children, Limits.USUAL);
    }

    LspFamily(Children children, Limits limits) {
        workspaces = new Lazy<>(() -> new Workspaces(children, limits));
        tools = new LspTools(workspaces, limits.call()).all();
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
                + " `line` if it has several meanings in the file.";
    }

    @Override
    public Optional<Section<?>> section() {
        return Optional.of(LspSettings.SECTION);
    }

    @Override
    public List<Finding> diagnose(Caller caller, LiveConfig config, Deadline deadline) {
        var known = new KnownServers(config.section(LspSettings.SECTION));
        var findings = new ArrayList<Finding>();
        var missing = new ArrayList<String>();
        for (ServerSpec spec : known.all()) {
            spec.find(caller)
                    .ifPresentOrElse(
                            program -> findings.add(Finding.ok("lsp " + spec.id(), program.toString())),
                            () -> missing.add(spec.id() + " (" + spec.program() + ")"));
        }
        if (!missing.isEmpty()) {
            findings.add(Finding.limited(
                    "lsp", "no server for " + String.join(", ", missing), "put those that you need on PATH"));
        }
        known.problems().forEach(problem -> findings.add(Finding.limited("lsp", problem, "complete that entry")));
        return findings;
    }

    @Override
    public void release(Caller caller) {
        workspaces.ifMade().ifPresent(made -> made.release(caller));
    }

    @Override
    public void close() {
        workspaces.ifMade().ifPresent(Workspaces::close);
    }
}
