package dev.deskhand.lsp.workspace;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the check of an edit found.
 *
 * @param errors those that the edit adds, each on a line with its place
 * @param gaps clauses that say what was not checked, and why
 */
public record EditVerdict(int checkedFiles, List<String> errors, List<String> gaps) {
    static final EditVerdict NOTHING = new EditVerdict(0, List.of(), List.of());

    private static final int MAX_SHOWN = 12;

    static EditVerdict unchecked(String why) {
        return new EditVerdict(0, List.of(), List.of(why));
    }

    /** One verdict for several edits that followed each other. */
    public EditVerdict plus(EditVerdict next) {
        return new EditVerdict(
                Math.max(checkedFiles, next.checkedFiles),
                Stream.concat(errors.stream(), next.errors.stream()).toList(),
                Stream.concat(gaps.stream(), next.gaps.stream()).distinct().toList());
    }

    /** The lines of a reply. */
    public String summary() {
        var lines = new ArrayList<String>();
        if (!errors.isEmpty()) {
            lines.add("It adds " + listErrors());
        } else if (checkedFiles > 0) {
            lines.add("No new errors in the " + Texts.count(checkedFiles, "file") + " checked.");
        }
        gaps.forEach(gap -> lines.add("Not checked: " + gap + "."));
        return String.join("\n", lines);
    }

    public void requireClean() {
        if (!errors.isEmpty()) {
            throw new Failure(
                            Code.UNSAFE_EDIT,
                            "the edit would add " + listErrors(),
                            "nothing was written; change the edit, or repeat it with force: true and mend these")
                    .with("new_errors", errors.size());
        }
    }

    private String listErrors() {
        int rest = errors.size() - MAX_SHOWN;
        return Texts.count(errors.size(), "error") + ":\n"
                + errors.stream().limit(MAX_SHOWN).collect(Collectors.joining("\n"))
                + (rest > 0 ? "\n" + Omission.truncated(rest, "errors", "") : "");
    }
}
