package dev.deskhand.app.cli;

import dev.deskhand.agent.notification.Notification;
import dev.deskhand.agent.notification.NotificationOutcome;
import dev.deskhand.app.product.AgentParts;
import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.caller.Caller;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Send a notification through your channels, and say what each did.")
final class NotifyCommand extends Subcommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "EVENT",
            description = "Such as idle, error or a name of your own. Default: test.")
    private String event = "test";

    @Option(names = "--message", paramLabel = "TEXT", description = "Text to follow the body.")
    private String message = "";

    @Option(names = "--role", paramLabel = "ID", description = "Use this role's settings.")
    private @Nullable String role;

    /** Succeeds only if there was a channel, and every one delivered. */
    @Override
    public Integer call() {
        PrintStream out = terminal.text();
        Caller caller = terminal.caller("notify").actingAs(role);
        try (AssembledProduct product = AssembledProduct.forProcess()) {
            AgentParts agent = product.agentParts();
            agent.roles().requireRoleOf(caller);
            Notification notification = Notification.of(event, "notify")
                    .with("session_title", terminal.directory().toString())
                    .withDetail(message);
            return switch (agent.notifier().sendNow(caller, notification).join()) {
                case NotificationOutcome.Withheld(String why) -> {
                    out.println("Not sent: " + why + ".");
                    yield 1;
                }
                case NotificationOutcome.Sent(var deliveries) -> {
                    deliveries.forEach(one -> out.println((one.failure().isEmpty() ? "sent    " : "failed  ")
                            + one.kind() + " (" + one.place() + ")"
                            + one.failure().map(why -> ": " + why).orElse("")));
                    yield deliveries.stream().allMatch(one -> one.failure().isEmpty()) ? 0 : 1;
                }
            };
        }
    }
}
