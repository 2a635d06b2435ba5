package dev.deskhand.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.Digests;
import dev.deskhand.core.text.Nonces;
import dev.deskhand.server.http.AccessToken;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How a browser gets in without the token ever being on the screen. A ticket may appear in the address bar: it works
 * once, for a minute. The page trades it for a key that opens nothing but the console.
 */
public final class ConsoleTickets {
    private static final Duration TICKET_LIFE = Duration.ofMinutes(1);
    private static final Pattern TICKET = Pattern.compile("[0-9a-f]{32}");

    final String key;
    private final UserFolders homes;

    /** The key follows from the token, so an open page outlasts a restart of the runtime. */
    ConsoleTickets(UserFolders homes, AccessToken token) {
        this.homes = homes;
        key = Digests.of("console key of " + token.secret());
    }

    /** Makes a ticket for the runtime of this user. Being able to write the file is the proof of being that user. */
    public static String issue(UserFolders homes) {
        String ticket = Nonces.ofBytes(16);
        try (Stream<Path> earlier = Files.list(PrivateFiles.folder(folderIn(homes)))) {
            earlier.map(Path::toFile).filter(file -> !isFresh(file)).forEach(File::delete);
            PrivateFiles.create(folderIn(homes).resolve(Digests.of(ticket)), new byte[0]);
            return ticket;
        } catch (IOException e) {
            throw new Failure(
                    Code.STORAGE_ERROR,
                    "cannot make a ticket: " + PrivateFiles.explain(e),
                    "make that folder writable",
                    e);
        }
    }

    boolean isKey(String offered) {
        return MessageDigest.isEqual(offered.getBytes(UTF_8), key.getBytes(UTF_8));
    }

    /** Of two that race, only one can delete the file. */
    boolean redeem(String ticket) {
        File file = folderIn(homes).resolve(Digests.of(ticket)).toFile();
        return TICKET.matcher(ticket).matches() && isFresh(file) && file.delete();
    }

    private static boolean isFresh(File ticket) {
        return System.currentTimeMillis() - ticket.lastModified() < TICKET_LIFE.toMillis();
    }

    private static Path folderIn(UserFolders homes) {
        return homes.run().resolve("tickets");
    }
}
