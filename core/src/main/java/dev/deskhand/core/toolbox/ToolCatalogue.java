package dev.deskhand.core.toolbox;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.ToolFilter;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.config.FamilyGate;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolFamily;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** The tools that the gates and the namespace filter leave to one caller, and why the others are missing. */
public final class ToolCatalogue {
    private final Map<String, Tool<?>> listed = new LinkedHashMap<>();
    private final Map<String, String> withheld = new HashMap<>();
    private final Map<String, String> closedFamilies = new LinkedHashMap<>();
    private final StringJoiner instructions = new StringJoiner("\n");
    private final List<String> warnings;

    ToolCatalogue(List<ToolFamily> families, List<Interceptor> interceptors, Caller caller, Config config) {
        var keys = new ArrayList<String>();
        for (ToolFamily family : families) {
            family.gateKey().ifPresent(keys::add);
            family.section().ifPresent(section -> keys.add(section.key()));
            if (family.concerns(caller)) {
                add(family, caller, whyClosed(family, caller, config));
            }
        }
        warnings = new ArrayList<>(config.warnings(keys));
        var names = new ArrayList<>(listed.keySet());
        names.addAll(withheld.keySet());
        caller.filter()
                .unmatched(names)
                .forEach(entry -> warnings.add(Texts.quote(entry) + " in the tool filter names no tool or namespace"));
        for (Interceptor interceptor : interceptors) {
            if (interceptor instanceof InstructionSource source) {
                String text = source.instructions(caller);
                if (!text.isEmpty()) {
                    instructions.add("\n" + text);
                }
                warnings.addAll(source.warnings(caller));
            }
        }
    }

    public List<Tool<?>> tools() {
        return List.copyOf(listed.values());
    }

    /** How to use the listed tools. */
    public String instructions() {
        return instructions.toString();
    }

    /** Why each family that is off is off, by its name. */
    public Map<String, String> closedFamilies() {
        return Collections.unmodifiableMap(closedFamilies);
    }

    /** Settings that have no effect. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** The closed families and the warnings, as lines for the user. */
    public List<String> notices() {
        var lines = new ArrayList<String>();
        closedFamilies.forEach((family, why) -> lines.add("the " + family + " tools are off: " + why));
        lines.addAll(warnings);
        return lines;
    }

    Tool<?> named(String given) {
        String name = ToolFilter.canonical(given);
        Tool<?> tool = listed.get(name);
        if (tool != null) {
            return tool;
        }
        if (withheld.containsKey(name)) {
            String why = name + " is switched off: " + withheld.get(name);
            throw new Failure(Code.POLICY_DENIED, why, "ask the user to change that and restart Deskhand");
        }
        String cure = Spelling.advice(name, listed.keySet(), "the nearest is ", "list the tools");
        throw new Failure(Code.UNKNOWN_TOOL, "there is no tool " + Texts.quote(name, 64), cure);
    }

    private void add(ToolFamily family, Caller caller, Optional<String> closed) {
        int before = listed.size();
        for (Tool<?> tool : family.tools()) {
            if (!caller.filter().admits(tool.name())) {
                withheld.put(tool.name(), "the tool filter leaves it out");
            } else if (closed.isPresent()) {
                withheld.put(tool.name(), closed.get());
                closedFamilies.put(family.name(), closed.get());
            } else {
                listed.put(tool.name(), tool);
            }
        }
        if (listed.size() > before && !family.instructions().isEmpty()) {
            instructions.add(family.instructions());
        }
    }

    private static Optional<String> whyClosed(ToolFamily family, Caller caller, Config config) {
        FamilyGate votes = family.gateKey().map(config::gate).orElse(FamilyGate.UNDECIDED);
        FamilyGate gate = family.section().map(config::gate).map(votes::and).orElse(votes);
        if (!gate.open()) {
            return Optional.of(String.join(", and ", gate.vetoes()));
        }
        return gate.requested() ? Optional.empty() : family.missingPart(caller, config);
    }
}
