package dev.deskhand.agent.extension;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.core.caller.UserFolders;
import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Finds the extensions on the class path and in a user's {@code extensions} folder, once for each user. */
public final class JavaExtensions {
    private static final int MOST_PROVIDERS = 1000;

    private final Map<Path, List<Extension>> byFolder = new ConcurrentHashMap<>();

    public List<Extension> of(UserFolders homes) {
        return byFolder.computeIfAbsent(homes.config().resolve("extensions"), JavaExtensions::load);
    }

    private static List<Extension> load(Path folder) {
        var found = new ArrayList<Extension>();
        Iterator<Extension> providers =
                ServiceLoader.load(Extension.class, loaderFor(folder)).iterator();
        for (int i = 0; i < MOST_PROVIDERS; i++) {
            try {
                if (!providers.hasNext()) {
                    break;
                }
                found.add(providers.next());
            } catch (ServiceConfigurationError | LinkageError e) {
                LoggerFactory.getLogger(JavaExtensions.class).warn("Skipped an extension: {}", e.toString());
            }
        }
        return List.copyOf(found);
    }

    private static ClassLoader loaderFor(Path folder) {
        File[] jars = requireNonNullElse(folder.toFile().listFiles((_, name) -> name.endsWith(".jar")), new File[0]);
        URL[] urls = Stream.of(jars).sorted().map(JavaExtensions::urlOf).toArray(URL[]::new);
        ClassLoader own = Extension.class.getClassLoader();
        return urls.length == 0 ? own : new URLClassLoader(urls, own);
    }

    private static URL urlOf(File jar) {
        try {
            return jar.toURI().toURL();
        } catch (MalformedURLException e) {
            throw new IllegalStateException("every file has a URL", e);
        }
    }
}
