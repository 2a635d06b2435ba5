package dev.deskhand.agent.extension;

import dev.deskhand.agent.channel.Channel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The extensions that apply to one role: those of Java, and over them those of its file. */
public final class ExtensionRegistry {
    private record Limited(Strategy strategy, List<Category> categories) {}

    private final Map<String, Condition> conditions = new HashMap<>();
    private final Map<String, Topology> topologies = new HashMap<>();
    private final Map<String, Limited> strategies = new HashMap<>();
    private final List<ErrorPattern> patterns = new ArrayList<>();
    private final Map<String, Channel> channels = new HashMap<>();
    private final Set<String> notificationEvents = new HashSet<>();
    private final Map<String, Observer> observers = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();

    /** An extension that throws is skipped from there on, with a warning. */
    public ExtensionRegistry(List<? extends Extension> sources) {
        for (Extension source : sources) {
            try {
                source.register(new Registrar());
            } catch (RuntimeException | LinkageError e) {
                warnings.add("the extension " + source.getClass().getName() + " failed: " + e);
            }
        }
    }

    public Optional<Condition> condition(String name) {
        return Optional.ofNullable(conditions.get(name));
    }

    public Map<String, Topology> topologies() {
        return Map.copyOf(topologies);
    }

    public Optional<Strategy> strategy(String name, Category category) {
        return Optional.ofNullable(strategies.get(name))
                .filter(one -> one.categories().isEmpty() || one.categories().contains(category))
                .map(Limited::strategy);
    }

    public List<ErrorPattern> patterns() {
        return List.copyOf(patterns);
    }

    public Optional<Channel> channel(String kind) {
        return Optional.ofNullable(channels.get(kind));
    }

    public Set<String> notificationEvents() {
        return Set.copyOf(notificationEvents);
    }

    public Optional<Observer> observer(String event) {
        return Optional.ofNullable(observers.get(event));
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    private final class Registrar implements Extension.Registry {
        @Override
        public void condition(String name, Condition condition) {
            put(conditions, "condition", name, condition);
        }

        @Override
        public void topology(String name, Topology topology) {
            put(topologies, "topology", name, topology);
        }

        @Override
        public void strategy(String name, Strategy strategy, Category... categories) {
            put(strategies, "strategy", name, new Limited(strategy, List.of(categories)));
        }

        @Override
        public void pattern(ErrorPattern pattern) {
            patterns.add(pattern);
        }

        @Override
        public void channel(String kind, Channel channel) {
            put(channels, "channel", kind, channel);
        }

        @Override
        public void notificationEvent(String name) {
            notificationEvents.add(name);
        }

        @Override
        public void observer(String event, Observer observer) {
            put(observers, "observer", event, observer);
        }

        private <T> void put(Map<String, T> known, String kind, String name, T value) {
            if (known.put(name, value) != null) {
                warnings.add("the " + kind + " " + name + " replaces an earlier one");
            }
        }
    }
}
