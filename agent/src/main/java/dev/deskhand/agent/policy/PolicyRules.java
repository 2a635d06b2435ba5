package dev.deskhand.agent.policy;

import dev.deskhand.agent.policy.PolicyRule.Verdict;
import dev.deskhand.core.caller.ToolFilter;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A role's {@code tools} and {@code permission}, read. What cannot be understood denies, and is reported. */
final class PolicyRules {
    /** What a page or a word processor leaves around a name, and would keep a denial from matching. */
    private static final Pattern PASTED = Pattern.compile("[\u00A0“”„‘’]");

    /** As in {@code Bash(git push *)}. */
    private static final Pattern WITH_PATTERN = Pattern.compile("(?s)([^(]++)\\((.+)\\)");

    /** From {@code permission.deny} and {@code permission.ask}. Each holds, whatever else is said. */
    final List<PolicyRule> listed = new ArrayList<>();

    /** From the other keys of {@code permission}, in their written order. */
    final List<PolicyRule> mapped = new ArrayList<>();

    /** From {@code tools}. */
    final List<PolicyRule> switches = new ArrayList<>();

    private final Consumer<DoctorFinding> report;

    PolicyRules(DocumentNode tools, DocumentNode permission, Consumer<DoctorFinding> report) {
        this.report = report;
        refuseUnlessMap(tools, "write a map, such as {\"browse_*\": false}");
        tools.entries().forEach((name, value) -> {
            if (!value.json().isBoolean()) {
                report.accept(value.broken(
                        value.name() + " is not a bare true or false, so it denies", "write true or false, unquoted"));
            }
            Verdict verdict = value.json().booleanValue(false) ? Verdict.ALLOW : Verdict.DENY;
            switches.add(new PolicyRule(fold(name), Optional.empty(), verdict, value));
        });
        Optional<Verdict> forAll = verdictOf(permission);
        if (forAll.isEmpty()) {
            refuseUnlessMap(permission, "write allow, ask, deny, or a map such as {deny: [computer_type]}");
        } else if (forAll.get() != Verdict.ALLOW) {
            listed.add(new PolicyRule("*", Optional.empty(), forAll.get(), permission));
        }
        permission.entries().forEach(this::readPermission);
    }

    /** Hosts spell their own tools as {@code bash} or {@code Bash}, and one rule covers both. */
    static String fold(String name) {
        return ToolFilter.canonical(unpasted(name).toLowerCase(Locale.ROOT));
    }

    private void readPermission(String key, DocumentNode value) {
        if (key.equals("deny") || key.equals("ask")) {
            Verdict verdict = key.equals("deny") ? Verdict.DENY : Verdict.ASK;
            value.names(finding -> denyAll(value, finding)).forEach(entry -> listed.add(listedRule(entry, verdict)));
        } else if (verdictOf(value).isEmpty() && (Spelling.isSlip(key, "deny") || key.equals("denied"))) {
            report.accept(value.broken(Texts.quote(key) + " is not a known key and denies nothing", "write deny"));
        } else if (value.json().isObject()) {
            value.entries().forEach((pattern, verdict) -> map(key, Optional.of(pathsOf(unpasted(pattern))), verdict));
        } else if (!key.equals("allow") && !value.absent()) {
            map(key, Optional.empty(), value);
        }
    }

    private void map(String key, Optional<String> pattern, DocumentNode value) {
        Optional<Verdict> verdict = verdictOf(value);
        if (verdict.isEmpty()) {
            report.accept(value.broken(value.name() + " is no verdict, so it denies", "write allow, ask or deny"));
        }
        mapped.add(new PolicyRule(fold(key), pattern, verdict.orElse(Verdict.DENY), value));
    }

    /** In a list, a pattern may end in {@code :*} and start with {@code domain:}, as Claude Code's do. */
    private static PolicyRule listedRule(DocumentNode entry, Verdict verdict) {
        String written = unpasted(entry.text().orElseThrow());
        Matcher limited = WITH_PATTERN.matcher(written);
        if (!limited.matches()) {
            return new PolicyRule(fold(written), Optional.empty(), verdict, entry);
        }
        String pattern = limited.group(2).replaceFirst(":\\*$", " *").replaceFirst("^domain:(.*)", "*$1*");
        return new PolicyRule(fold(limited.group(1)), Optional.of(pathsOf(pattern)), verdict, entry);
    }

    /** A star spans folders anyway, and {@code **}{@code /x} must match an {@code x} at the top too. */
    private static String pathsOf(String pattern) {
        return pattern.replace("**/", "*").replaceFirst("^//", "/").replaceFirst("^\\$HOME/", "~/");
    }

    private static Optional<Verdict> verdictOf(DocumentNode value) {
        String word = unpasted(value.text().orElse(""));
        return Stream.of(Verdict.values())
                .filter(verdict -> verdict.name().equalsIgnoreCase(word))
                .findFirst();
    }

    private static String unpasted(String text) {
        return PASTED.matcher(text).replaceAll(" ").strip();
    }

    private void refuseUnlessMap(DocumentNode block, String cure) {
        if (!block.absent()
                && !block.json().isObject()
                && !(block.json().isArray() && block.json().isEmpty())) {
            denyAll(block, block.broken(block.name() + " is not a map", cure));
        }
    }

    private void denyAll(DocumentNode where, DoctorFinding why) {
        listed.add(new PolicyRule("*", Optional.empty(), Verdict.DENY, where));
        report.accept(DoctorFinding.broken(why.subject(), why.detail() + ", so every tool is denied", why.cure()));
    }
}
