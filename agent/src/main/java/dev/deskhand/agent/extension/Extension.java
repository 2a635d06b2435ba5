package dev.deskhand.agent.extension;

import dev.deskhand.agent.channel.Channel;

/**
 * Adds to Deskhand from Java. Name the class in {@code META-INF/services/dev.deskhand.agent.extension.Extension}, in a
 * jar on the class path or in the {@code extensions} folder of the user's configuration.
 */
public interface Extension {
    void register(Registry registry);

    /** Takes additions. A later one under the same name replaces the earlier, with a warning. */
    interface Registry {
        void condition(String name, Condition condition);

        void topology(String name, Topology topology);

        /** The name becomes valid in the chains of these categories, or of all if none is given. */
        void strategy(String name, Strategy strategy, Category... categories);

        void pattern(ErrorPattern pattern);

        void channel(String kind, Channel channel);

        /** Declares the name of a notification event. */
        void notificationEvent(String name);

        void observer(String event, Observer observer);
    }
}
