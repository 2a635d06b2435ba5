package dev.deskhand.agent.role;

import dev.deskhand.core.failure.DoctorFinding;
import java.util.Collection;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the tools that a role tells its model to call, and that neither Deskhand nor a host has. */
final class MissingToolMentions {
    /** Those of rolebox's other families and earlier versions. Their names stand for nothing else. */
    private static final Pattern OF_ROLEBOX = Pattern.compile(
            "\\b(dispatch(?=\\()|dispatch_(output|cancel|metrics|status|budget|approve|reject)"
                    + "|graph_(create|add_node|add_edge|add_loop|run|cancel|approve)|memory_(write|recall|list|update)|hashline_(read|edit)"
                    + "|task_(search|budget|graph|retry|export)|loop_(start|status|cancel)|function_graph|skill_compose|context_assemble"
                    + "|asset_hot_reload|interactive_terminal|web_read|call_omo_agent|background_(output|cancel)|ast_grep_(search|replace))\\b");

    /** A name in one of our families, written as a call or as code. */
    private static final Pattern LIKE_OURS = Pattern.compile(
            "(?<=`)(lsp|browse|computer)_[a-z_]*[a-z](?=`)|\\b(lsp|browse|computer)_[a-z_]*[a-z](?=\\()");

    private MissingToolMentions() {}

    static Optional<DoctorFinding> in(Role root, Collection<String> tools) {
        var missing = new TreeSet<String>();
        root.tree()
                .flatMap(Role::instructionTexts)
                .forEach(text -> Stream.of(OF_ROLEBOX, LIKE_OURS)
                        .flatMap(names -> names.matcher(text).results())
                        .map(MatchResult::group)
                        .filter(name -> !tools.contains(name))
                        .forEach(missing::add));
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        DoctorFinding.limited(
                                root.source().file().toString(),
                                "its prompts and functions name tools that Deskhand lacks: "
                                        + String.join(", ", missing),
                                "reword them; children start as the host's agents or by graph_declare, and `deskhand tools` lists the rest"));
    }
}
