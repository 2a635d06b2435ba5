package dev.deskhand.lsp.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Utf8;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.ec4j.core.EditorConfigLoader;
import org.ec4j.core.PropertyTypeRegistry;
import org.ec4j.core.Resource;
import org.ec4j.core.ResourcePropertiesService;
import org.ec4j.core.model.EditorConfig;
import org.ec4j.core.model.Property;
import org.ec4j.core.model.Version;
import org.ec4j.core.parser.ErrorHandler;
import org.ec4j.core.parser.ParseException;

/** What the {@code .editorconfig} files above a file say of it. */
public final class EditorConfigRules {
    private EditorConfigRules() {}

    /** The values are in lower case. */
    public static Map<String, String> of(Path file) {
        var loader = EditorConfigLoader.of(
                Version.CURRENT, PropertyTypeRegistry.default_(), ErrorHandler.THROW_SYNTAX_ERRORS_IGNORE_OTHERS);
        try {
            var service = ResourcePropertiesService.builder()
                    .loader(loader)
                    .cache(EditorConfigRules::load)
                    .build();
            var rules = service.queryProperties(Resource.Resources.ofPath(file, UTF_8));
            return rules.getProperties().values().stream()
                    .collect(Collectors.toMap(
                            Property::getName,
                            rule -> Objects.toString(rule.getSourceValue(), "").toLowerCase(Locale.ROOT)));
        } catch (IOException | ParseException e) {
            throw Failure.invalid(
                    "an .editorconfig above " + file + " cannot be read: " + e.getMessage(), "correct that file");
        }
    }

    /** The library would pass over a first section that follows a byte-order mark. */
    private static EditorConfig load(Resource found, EditorConfigLoader loader) throws IOException {
        String path = found.getPath().toString();
        return loader.load(Resource.Resources.ofString(path, Utf8.read(Path.of(path))));
    }
}
