package dev.deskhand.agent.role;

import dev.deskhand.core.caller.ToolFilter;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which tools a role may call, Deskhand's and the host's alike. A policy that cannot be understood allows none. */
public final class ToolPolicy {
    /** A graph's worker could never finish without it. */
    private static final String EXEMPT = "graph_submit_outcome";

    /** What a page or a word processor leaves around a name, and would keep a denial from matching. */
    private static final Pattern PASTED = Pattern.compile("[\u00A0“”„‘’]");

    /** A tool's name, or the start of one followed by {@code *}. */
    record Rule(String pattern, boolean allows, DocumentNode where) {
        boolean matches(String tool) {
            return pattern.endsWith("*")
                    ? tool.startsWith(pattern.substring(0, pattern.length() - 1))
                    : pattern.equals(tool);
        }

        int precision() {
            return pattern.endsWith("*") ? pattern.length() : Integer.MAX_VALUE;
        }
    }

    private final String role;
    private final List<Rule> denials = new ArrayList<>();
    private final List<Rule> choices = new ArrayList<>();

    ToolPolicy(String role, DocumentNode tools, DocumentNode permission, Consumer<DoctorFinding> report) {
        this.role = role;
        refuseUnlessMap(tools, "write a map, such as {\"browse_*\": false}", report);
        refuseUnlessMap(permission, "write a map, such as {deny: [computer_type]}", report);
        tools.entries().forEach((pattern, value) -> {
            if (!value.json().isBoolean()) {
                report.accept(value.broken(
                        value.name() + " is not a bare true or false, so it denies", "write true or false, unquoted"));
            }
            choices.add(new Rule(fold(pattern), value.json().booleanValue(false), value));
        });
        DocumentNode denied = permission.at("deny");
        denied.names(finding -> denyAll(denied, finding, report))
                .forEach(name -> deny(name.text().orElseThrow(), name));
        permission.entries().forEach((tool, verdict) -> {
            if (verdict.text().filter("deny"::equals).isPresent()) {
                deny(tool, verdict);
            } else if (Spelling.isSlip(tool, "deny") || tool.equals("denied")) {
                report.accept(
                        verdict.broken(Texts.quote(tool) + " is not a known key and denies nothing", "write deny"));
            }
        });
    }

    public boolean allows(String tool) {
        return refusal(tool).isEmpty();
    }

    /** Throws {@code policy_denied} unless the tool is allowed. */
    public void check(String tool) {
        refusal(tool).ifPresent(refusal -> {
            throw refusal;
        });
    }

    /** Why the tool is denied, with the file and line that say so. */
    public Optional<Failure> refusal(String tool) {
        String name = ToolFilter.canonical(tool);
        String folded = fold(tool);
        return denials.stream()
                .filter(rule -> rule.matches(folded))
                .findFirst()
                .or(() -> choices.stream()
                        .filter(rule -> rule.matches(folded))
                        .max(Comparator.comparingInt(Rule::precision).thenComparing(rule -> !rule.allows())))
                .filter(rule -> !rule.allows() && !name.equals(EXEMPT))
                .map(rule -> new Failure(
                                Code.POLICY_DENIED,
                                "the role " + role + " may not use " + name + " ("
                                        + rule.where().place() + ")",
                                "do without that tool, or ask the user to change the role")
                        .with("role", role));
    }

    Stream<Rule> rules() {
        return Stream.concat(denials.stream(), choices.stream());
    }

    private void deny(String pattern, DocumentNode where) {
        denials.add(new Rule(fold(pattern), false, where));
    }

    /** Hosts spell their own tools as {@code bash} or {@code Bash}, and one rule covers both. */
    private static String fold(String name) {
        return ToolFilter.canonical(PASTED.matcher(name).replaceAll(" ").strip().toLowerCase(Locale.ROOT));
    }

    private void refuseUnlessMap(DocumentNode block, String cure, Consumer<DoctorFinding> report) {
        if (!block.absent()
                && !block.json().isObject()
                && !(block.json().isArray() && block.json().isEmpty())) {
            denyAll(block, block.broken(block.name() + " is not a map", cure), report);
        }
    }

    private void denyAll(DocumentNode where, DoctorFinding why, Consumer<DoctorFinding> report) {
        deny("*", where);
        report.accept(DoctorFinding.broken(why.subject(), why.detail() + ", so every tool is denied", why.cure()));
    }
}
