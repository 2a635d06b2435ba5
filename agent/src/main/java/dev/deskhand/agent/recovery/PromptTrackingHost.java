package dev.deskhand.agent.recovery;

import dev.deskhand.agent.host.Host;
import dev.deskhand.agent.host.Judge;
import dev.deskhand.core.time.Deadline;
import org.jspecify.annotations.Nullable;

/** A host as a strategy gets it: it marks the strategy's prompts as automatic, and notes whether one was sent. */
final class PromptTrackingHost implements Host {
    private static final String MARK = "[auto-continue recovery] ";

    private final Host host;
    volatile boolean resumed;

    PromptTrackingHost(Host host) {
        this.host = host;
    }

    @Override
    public String name() {
        return host.name();
    }

    @Override
    public boolean retries() {
        return host.retries();
    }

    @Override
    public void prompt(String session, String text, Deadline deadline) {
        deadline.checkCancelled();
        host.prompt(session, MARK + text, deadline);
        resumed = true;
    }

    @Override
    public void retry(String session, String note, @Nullable String model, Deadline deadline) {
        deadline.checkCancelled();
        host.retry(session, MARK + note, model, deadline);
        resumed = true;
    }

    @Override
    public void compact(String session, @Nullable String model, Deadline deadline) {
        host.compact(session, model, deadline);
    }

    @Override
    public long truncate(String session, double ratio, int minChars, Deadline deadline) {
        return host.truncate(session, ratio, minChars, deadline);
    }

    @Override
    public Judge judge() {
        return host.judge();
    }
}
