package dev.deskhand.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.Nonces;
import dev.deskhand.core.text.Utf8;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The secret that every request must bring.
 *
 * @param chosen whether the user set it, as opposed to its being generated
 */
public record AccessToken(String secret, boolean chosen) {
    private static final Pattern PRINTABLE = Pattern.compile("[!-~]{1,1024}");

    /** The one in {@code DESKHAND_TOKEN}, else the stored one, which is made on first use. */
    public static AccessToken of(Environment environment) {
        Optional<String> chosen = environment.get("DESKHAND_TOKEN").map(String::strip);
        if (chosen.isPresent() && !PRINTABLE.matcher(chosen.get()).matches()) {
            throw Failure.invalid(
                    "DESKHAND_TOKEN cannot travel in a header", "use up to 1024 ASCII characters, without spaces");
        }
        return chosen.map(secret -> new AccessToken(secret, true))
                .orElseGet(() -> new AccessToken(stored(fileIn(new UserFolders(environment))), false));
    }

    /** Where it is kept, in words. */
    public String source(UserFolders homes) {
        return chosen ? "DESKHAND_TOKEN" : fileIn(homes).toString();
    }

    private static Path fileIn(UserFolders homes) {
        return homes.run().resolve("token");
    }

    /** Takes the same time wherever the two differ. */
    boolean matches(String offered) {
        return MessageDigest.isEqual(offered.getBytes(UTF_8), secret.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "Token";
    }

    private static String stored(Path file) {
        try {
            String saved = Files.exists(file) ? Utf8.read(file).strip() : "";
            if (PRINTABLE.matcher(saved).matches()) {
                return saved;
            }
            String made = Nonces.ofBytes(32);
            PrivateFiles.folder(requireNonNull(file.getParent()));
            PrivateFiles.replace(file, (made + "\n").getBytes(UTF_8));
            return made;
        } catch (IOException e) {
            throw new Failure(
                    Code.STORAGE_ERROR,
                    "cannot keep the token: " + PrivateFiles.explain(e),
                    "make its folder writable, or set DESKHAND_TOKEN",
                    e);
        }
    }
}
