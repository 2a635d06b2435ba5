package dev.deskhand.agent.role;

import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.WatchedFiles;
import dev.deskhand.core.failure.DoctorFinding;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** The {@code model_aliases} of every shared folder's {@code role_config.yaml}, of which the first with a name wins. */
public record ModelAliases(Map<String, String> byName) {
    static ModelAliases read(RoleFolders folders, WatchedFiles files, Consumer<DoctorFinding> report) {
        var byName = new HashMap<String, String>();
        for (Path home : folders.shared()) {
            Path file = home.resolve("role_config.yaml");
            try {
                if (files.isFile(file)) {
                    files.yaml(file)
                            .at("model_aliases")
                            .entries()
                            .forEach((name, meant) -> meant.text().ifPresent(model -> byName.putIfAbsent(name, model)));
                }
            } catch (DocumentException unusable) {
                report.accept(unusable.finding());
            }
        }
        return new ModelAliases(Map.copyOf(byName));
    }

    /** One look-up: what an alias stands for is never an alias itself. */
    public String resolve(String written) {
        return byName.getOrDefault(written, written);
    }
}
