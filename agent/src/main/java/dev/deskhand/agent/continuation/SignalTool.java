package dev.deskhand.agent.continuation;

import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleRegistry;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolFamily;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The tool by which a model tells a role's functions where its work stands. Only roles that speak of it get it. */
public record SignalTool(RoleRegistry roles) implements ToolFamily {
    public static final String NAME = "signal";

    private static final Pattern MENTION = Pattern.compile("signal_observed|signal\\(|`signal`");

    enum Type {
        ANSWER,
        NEED_APPROVAL,
        BLOCKED,
        NEED_CLARIFICATION,
        HANDOFF,
        PROGRESS,
        REVISE_NEEDED,
        ESCALATE
    }

    record Arguments(@Arg Type type, @Arg @Nullable ObjectNode payload) {}

    /** Whether a session that has sent this signal must not be continued before the user writes. */
    static boolean awaitsUser(String type) {
        return Stream.of(Type.NEED_APPROVAL, Type.BLOCKED, Type.NEED_CLARIFICATION, Type.ESCALATE)
                .anyMatch(waiting -> waiting.name().equalsIgnoreCase(type));
    }

    @Override
    public String name() {
        return NAME;
    }

    /** The functions hear of the call as they hear of any other. */
    @Override
    public List<Tool<?>> tools() {
        return List.of(Tool.of(
                NAME,
                Tool.Effect.READS,
                "Tell your role's functions where the work stands. No person or other agent sees it: say that in your reply.",
                Arguments.class,
                (given, _) -> Result.of("Noted: " + given.type().name().toLowerCase(Locale.ROOT) + ".")));
    }

    /** An adapter registers its tools once, for whichever role a session will take. */
    @Override
    public boolean concerns(Caller caller) {
        String own = caller.role();
        return (own != null || caller.environment().get("DESKHAND_HOST").isPresent())
                && roles.of(caller).all().stream()
                        .filter(role -> own == null || Role.isWithin(role.id(), own))
                        .flatMap(Role::instructionTexts)
                        .anyMatch(text -> MENTION.matcher(text).find());
    }
}
