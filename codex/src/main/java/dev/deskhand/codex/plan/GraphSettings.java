package dev.deskhand.codex.plan;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.config.ConfigSection;
import dev.deskhand.core.config.UserSettings;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.schema.SchemaMismatch;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The {@code graph} block of the user's own configuration. */
public record GraphSettings(
        @Arg(value = "Workers that one graph runs at a time", orElse = "16", min = 1, max = 256)
        int maxWorkers,

        @Arg(value = "Days for which a finished graph is kept; 0 is for ever", orElse = "90", min = 0, max = 36_500)
        int keepDays,

        @Arg(value = "JSON Schemas for outcomes, by name or name@version", orElse = "{}")
        Map<String, ObjectNode> schemas,

        @Arg(value = "Ids of the policies that allow natural completion", orElse = "[]")
        List<String> completionPolicies,

        @Arg("Enables the approval commands") @Nullable Approvals approvals) {

    public static final ConfigSection<GraphSettings> SECTION = ConfigSection.trustedOnly("graph", GraphSettings.class);

    /** Who may approve, and what always needs it. */
    public record Approvals(
            @Arg(value = "console, declarer, other-threads, or thread ids", orElse = "[\"console\"]", min = 1)
            List<String> approvers,

            @Arg(value = "Roles whose outcomes wait for the first approver", orElse = "[]")
            List<String> requiredFor) {

        /** The person at the console, where a thread's id would stand. */
        public static final String CONSOLE = "console";

        private static final String DECLARER = "declarer";
        private static final String OTHERS = "other-threads";

        public boolean admits(String approver, String declarer) {
            return approvers.contains(approver)
                    || (!approver.equals(CONSOLE) && approvers.contains(approver.equals(declarer) ? DECLARER : OTHERS));
        }

        /** Who is asked when a request names nobody. */
        public String usual(String declarer) {
            return approvers.getFirst().equals(DECLARER) ? declarer : approvers.getFirst();
        }

        /** Whether that one may decide a request that was put to {@code asked}. The person may decide any. */
        public boolean letsDecide(String decider, String asked, String declarer) {
            return admits(decider, declarer)
                    && (decider.equals(asked)
                            || decider.equals(CONSOLE)
                            || (asked.equals(OTHERS) && !decider.equals(declarer)));
        }
    }

    /** No project's file counts, trusted or not: workers can write there. */
    public static GraphSettings of(UserFolders homes) {
        try {
            return RecordSchema.of(GraphSettings.class).read(new UserSettings(homes).written(SECTION));
        } catch (SchemaMismatch mismatch) {
            throw mismatch.under(SECTION.key()).toFailure();
        }
    }
}
