package dev.deskhand.drivers.remote;

import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.SystemPermissions;
import dev.deskhand.desktop.wire.ExecutorRequest;

/** What the executor's system has granted it. Prompts show on that machine. */
record RemotePermissions(ExecutorClient client) implements SystemPermissions {
    private static final int LONGEST_INSTRUCTION = 500;

    @Override
    public Granted check(Deadline deadline) {
        Granted there = client.ask(new ExecutorRequest.CheckPermissions(), deadline);
        String instruction = Texts.oneLine(Texts.cut(there.instruction(), LONGEST_INSTRUCTION));
        return new Granted(
                there.input(), there.capture(), instruction.isEmpty() ? "" : instruction + ", on the remote machine");
    }

    @Override
    public void request(Deadline deadline) {
        client.ask(new ExecutorRequest.RequestPermissions(), deadline);
    }

    /** A session must start without it, or nobody could ask for it from here. The far end refuses each capture. */
    @Override
    public void requireCapture(Deadline deadline) {}
}
