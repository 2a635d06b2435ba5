package dev.deskhand.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.Executors;

/**
 * Small applications made of real libraries from npm, served on loopback. In each, the script {@code state()} gives what the
 * library itself holds.
 */
public final class LibraryApps implements AutoCloseable {
    /** Each is the script of that name in {@code apps}. */
    public enum App {
        MONACO,
        CODEMIRROR,
        QUILL,
        AG_GRID,
        MUI,
        SORTABLE,
        LEAFLET,
        XTERM;

        private String script() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private static final Path SOURCES =
            SourceTree.root().resolve("testkit/src/main/resources/dev/deskhand/testkit/apps");
    private static final Path BUNDLES =
            SourceTree.root().resolve("target/library-apps").toAbsolutePath();

    private final HttpServer server;

    public LibraryApps() {
        try {
            var anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
            server = HttpServer.create(
                    anyPort, 0, "/", SimpleFileServer.createFileHandler(Files.createDirectories(BUNDLES)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.start();
    }

    /** Bundles the application, unless an earlier run has bundled the same source with the same packages. */
    public String url(App app) {
        try {
            Path source = SOURCES.resolve(app.script() + ".js");
            String inputs = Files.readString(source)
                    + Files.readString(SourceTree.root().resolve("package-lock.json"));
            String folder = app.script() + "-" + Integer.toHexString(inputs.hashCode());
            if (!Files.exists(BUNDLES.resolve(folder))) {
                bundle(app, source, BUNDLES.resolve(folder));
            }
            return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + folder + "/";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void bundle(App app, Path source, Path folder) throws IOException {
        Path draft = Files.createDirectory(BUNDLES.resolve("draft-" + UUID.randomUUID()));
        Files.writeString(draft.resolve("app.css"), "");
        Files.writeString(draft.resolve("index.html"), """
                <!doctype html><html lang=en><meta charset=utf-8><title>%s</title><link rel=icon href=data:,>
                <link rel=stylesheet href=app.css><main></main><script src=app.js></script>""".formatted(app.script()));
        Process esbuild = new ProcessBuilder(
                        SourceTree.nodePrograms().resolve("esbuild").toString(),
                        source.toString(),
                        "--bundle",
                        "--minify",
                        "--log-level=error",
                        "--loader:.ttf=dataurl",
                        "--loader:.png=dataurl",
                        "--outfile=" + draft.resolve("app.js"))
                .redirectErrorStream(true)
                .start();
        String said = new String(esbuild.getInputStream().readAllBytes(), UTF_8);
        if (esbuild.onExit().join().exitValue() != 0) {
            throw new IllegalStateException("esbuild could not bundle " + source + ": " + said);
        }
        try {
            Files.move(draft, folder);
        } catch (IOException e) {
            // Another test process may have been faster.
            if (!Files.exists(folder)) {
                throw e;
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
