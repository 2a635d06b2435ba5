package dev.deskhand.browser.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.deskhand.browser.engine.TabEvent;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.ChangeSignal;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Moves finished downloads into the workspace, and keeps the list of them. */
public final class BrowserDownloads {
    public static final String AREA = "browse/downloads";

    /** One download that has ended; its status is {@code completed} or {@code failed}. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Download(
            long seq,
            String filename,
            String url,
            String status,
            @Nullable String path,
            @Nullable Long bytes,
            @Nullable String error,
            long timestamp) {
        public String line() {
            String name = Texts.quote(filename);
            if (error != null) {
                return "The download of " + name + " failed: " + error + ".";
            }
            return "Downloaded " + name
                    + (path == null ? " to the browser's own folder." : " (" + bytes + " bytes) to " + path);
        }
    }

    private final BrowserSession session;
    private final PageLog<Download> log = new PageLog<>(100);
    private final Map<String, TabEvent.DownloadBegan> underWay = new ConcurrentHashMap<>();
    private final AtomicLong begun = new AtomicLong();
    private final ChangeSignal changed = new ChangeSignal();

    BrowserDownloads(BrowserSession session) {
        this.session = session;
    }

    public PageLog<Download> log() {
        return log;
    }

    public long begun() {
        return begun.get();
    }

    public List<String> unfinished() {
        return underWay.values().stream().map(one -> safeName(one.name())).toList();
    }

    public boolean awaitBeginning(long earlier, Deadline deadline) {
        return changed.until(() -> begun.get() > earlier, deadline);
    }

    public boolean awaitEnds(Deadline deadline) {
        return changed.until(underWay::isEmpty, deadline);
    }

    void began(TabEvent.DownloadBegan download) {
        underWay.put(download.id(), download);
        begun.incrementAndGet();
        changed.raise();
    }

    void ended(TabEvent.DownloadEnded end) {
        TabEvent.DownloadBegan start = underWay.get(end.id());
        if (start != null) {
            Thread.startVirtualThread(() -> {
                file(start, end);
                underWay.remove(end.id());
                changed.raise();
            });
        }
    }

    private void file(TabEvent.DownloadBegan start, TabEvent.DownloadEnded end) {
        String name = safeName(session.mask().apply(start.name()));
        Path place = end.file();
        String error = end.error();
        try {
            // Only what arrived under its id is ours to move; the user's own browser keeps its files where it put them.
            if (place != null && place.endsWith(end.id())) {
                place = moveIn(place, name);
            }
        } catch (IOException e) {
            error = PrivateFiles.explain(e);
        } catch (Failure failure) {
            error = failure.reason();
        }
        Path saved = error == null ? place : null;
        String problem = error;
        Download download = log.add(seq -> new Download(
                        seq,
                        saved == null ? name : String.valueOf(saved.getFileName()),
                        session.mask().cut(start.url(), 500),
                        problem == null ? "completed" : "failed",
                        saved == null ? null : saved.toString(),
                        saved == null ? null : saved.toFile().length(),
                        problem,
                        System.currentTimeMillis()))
                .value();
        session.note(download::line);
    }

    private Path moveIn(Path arrived, String name) throws IOException {
        Path folder = session.outputs().folder(session.caller().workspace(), AREA);
        int dot = name.indexOf('.') < 0 ? name.length() : name.indexOf('.');
        for (int copy = 1; ; copy++) {
            Path file = folder.resolve(copy == 1 ? name : name.substring(0, dot) + "-" + copy + name.substring(dot));
            try {
                PrivateFiles.create(file, new byte[0]);
                return Files.move(arrived, file, StandardCopyOption.REPLACE_EXISTING);
            } catch (FileAlreadyExistsException _) {
                // An earlier download keeps its name.
            }
        }
    }

    /** A name that the site chose, made into one plain, visible file name of a length that every file system takes. */
    static String safeName(String suggested) {
        String name = Texts.wellFormed(suggested).replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}/\\\\:*?\"<>|]", "_");
        while (name.getBytes(UTF_8).length > 200) {
            name = name.substring(name.offsetByCodePoints(0, 1));
        }
        name = name.replaceAll("^[. ]+", "");
        return name.isBlank() ? "download" : name;
    }
}
