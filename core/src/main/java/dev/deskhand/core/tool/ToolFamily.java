package dev.deskhand.core.tool;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.config.ConfigSection;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.time.Deadline;
import java.util.List;
import java.util.Optional;

/**
 * Tools that share state and are switched together. Making a family and listing its tools must cost nothing: what it
 * needs to run them is loaded on first use.
 */
public interface ToolFamily extends AutoCloseable {
    /** The namespace of its tools. */
    String name();

    List<Tool<?>> tools();

    /** A few sentences that tell a model how the tools work together. */
    default String instructions() {
        return "";
    }

    /** The top-level key, such as {@code computerUse}, with which any configuration file can switch the family off. */
    default Optional<String> gateKey() {
        return Optional.empty();
    }

    /** Its block of configuration. The family is off while that is invalid. */
    default Optional<ConfigSection<?>> section() {
        return Optional.empty();
    }

    /** Why the family cannot work here, which hides its tools unless its gate is set to {@code true}. */
    default Optional<String> missingPart(Caller caller, Config config) {
        return Optional.empty();
    }

    /** Whether this caller has any use for it. If not, its tools are left out without a remark. */
    default boolean concerns(Caller caller) {
        return true;
    }

    /** Wraps every call of its tools, those with wrong arguments included. */
    default Result around(Call call, Interceptor.Chain chain) {
        return chain.proceed(call);
    }

    /** What works on this machine, and how to mend the rest. It changes nothing. */
    default List<DoctorFinding> diagnose(Caller caller, LiveConfig config, Deadline deadline) {
        return List.of();
    }

    /** Ends what belongs to a caller that has left. Its calls have ended or been cancelled. */
    default void release(Caller caller) {}

    /** Gives up a caller's share in what its workspace's callers have in common. The caller itself may go on. */
    default void leaveWorkspace(Caller caller) {}

    @Override
    default void close() {}
}
