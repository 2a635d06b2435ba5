package dev.deskhand.agent.extension;

import dev.deskhand.agent.script.UserModule;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** The {@code extensions} block of a role file. Its modules are loaded when they are first used. */
public final class DeclaredExtensions implements Extension {
    private static final List<String> KINDS = List.of(
            "conditions",
            "graph_topologies",
            "recovery_strategies",
            "recovery_patterns",
            "notification_channels",
            "notification_events",
            "observe_events");

    private final List<Consumer<Registry>> entries = new ArrayList<>();

    /**
     * Reads the block. A wrong entry costs only itself.
     *
     * @param modules gives the module at a path as the block writes it, or throws a {@link Failure}
     */
    public DeclaredExtensions(
            DocumentNode block, Function<String, UserModule> modules, Consumer<DoctorFinding> report) {
        block.expectKeys(KINDS, report);
        for (String kind : KINDS) {
            for (DocumentNode entry : block.at(kind).items(report)) {
                try {
                    entries.add(read(kind, entry, modules));
                } catch (Failure wrong) {
                    report.accept(entry.broken(entry.name() + " is skipped: " + wrong.reason(), wrong.nextStep()));
                }
            }
        }
    }

    @Override
    public void register(Registry registry) {
        entries.forEach(entry -> entry.accept(registry));
    }

    private static Consumer<Registry> read(String kind, DocumentNode entry, Function<String, UserModule> modules) {
        String name = text(entry, kind.equals("notification_channels") ? "kind" : "name");
        if (kind.equals("notification_events")) {
            return registry -> registry.notificationEvent(name);
        }
        var module = new ExtensionModule(modules.apply(text(entry, "module")));
        return switch (kind) {
            case "conditions" -> registry -> registry.condition(name, module::holds);
            case "graph_topologies" -> registry -> registry.topology(name, module::expand);
            case "notification_channels" -> registry -> registry.channel(name, module::send);
            case "observe_events" -> registry -> registry.observer(name, module::handle);
            case "recovery_patterns" -> {
                Category category = category(text(entry, "category"));
                yield registry -> registry.pattern((error, caller) -> module.match(category, error, caller));
            }
            default -> {
                Category[] categories = entry.at("categories")
                        .scalars()
                        .filter(written -> !written.absent())
                        .map(written -> category(written.text().orElse("")))
                        .toArray(Category[]::new);
                yield registry -> registry.strategy(name, module::execute, categories);
            }
        };
    }

    private static Category category(String name) {
        return Category.named(name)
                .orElseThrow(() -> Failure.invalid(Texts.quote(name) + " is no recovery category", "correct it"));
    }

    private static String text(DocumentNode entry, String key) {
        return entry.at(key).text().orElseThrow(() -> Failure.invalid("it has no " + key, "add one"));
    }
}
