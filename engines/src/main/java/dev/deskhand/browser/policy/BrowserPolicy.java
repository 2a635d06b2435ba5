package dev.deskhand.browser.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.document.EnvPlaceholders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.text.Texts;
import java.io.File;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which URLs and files one caller's pages may use. */
public final class BrowserPolicy {
    private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*):");
    private static final Pattern FILE_URL = Pattern.compile(
            "file:(?://(?:localhost)?(?=/))?(/(?!/)[^?#]*).*", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final String WIDEN = "ask the user to change the browser block of Deskhand's configuration";

    private final BrowserSettings settings;
    private final Caller caller;
    private final @Nullable List<OriginPattern> allowed;
    private final List<OriginPattern> denied;

    public BrowserPolicy(BrowserSettings settings, Caller caller) {
        this.settings = settings;
        this.caller = caller;
        List<String> written = settings.allowedOrigins();
        allowed = written == null ? null : OriginPattern.parseAll(written);
        denied = OriginPattern.parseAll(settings.deniedOrigins());
    }

    public BrowserSettings settings() {
        return settings;
    }

    public boolean limitsOrigins() {
        return allowed != null || !denied.isEmpty();
    }

    /** Refuses a URL that a model names, if it is malformed or out of bounds. */
    public void checkDestination(String url) {
        boolean wellFormed =
                url.chars().noneMatch(Character::isISOControl) || schemeOf(url).equals("data");
        boolean known = switch (schemeOf(url)) {
            case "http", "https" -> OriginPattern.ofUrl(url).isPresent();
            case "file", "data" -> true;
            // Every other about: address leads to the browser's own settings.
            case "about" -> url.matches("about:blank([?#].*)?");
            default -> false;
        };
        if (!known || !wellFormed) {
            throw Failure.invalid(
                    Texts.quote(url, 100) + " is not an absolute http, https, file or data URL, or about:blank",
                    "write it like https://example.com/");
        }
        check(url);
    }

    public void check(String url) {
        refusal(url).ifPresent(why -> {
            throw denial(why);
        });
    }

    public static Failure denial(String why) {
        return new Failure(Code.POLICY_DENIED, why, WIDEN);
    }

    /** Why a page may not load or show the URL, if it may not. */
    public Optional<String> refusal(String url) {
        return switch (schemeOf(url)) {
            case "http", "https" -> originRefusal(url);
            case "blob" ->
                schemeOf(url.substring(5)).startsWith("http") ? originRefusal(url.substring(5)) : Optional.empty();
            case "file" -> fileRefusal(url);
            case "", "about", "data", "chrome-error" -> Optional.empty();
            default -> Optional.of(schemeOf(url) + ": pages are the browser's own");
        };
    }

    /** Whether a cookie of this domain goes to any origin that is in bounds. */
    public boolean showsCookiesOf(String domain) {
        String host = domain.replaceFirst("^\\.", "").toLowerCase(Locale.ROOT);
        boolean inBounds = allowed == null
                || allowed.stream()
                        .anyMatch(one -> one.coversHost(host)
                                || (domain.startsWith(".") && one.host().endsWith(domain)));
        return inBounds && denied.stream().noneMatch(one -> one.coversHost(host));
    }

    /** The regular file that the path names, if it may be handed to a page. */
    public Path upload(String path) {
        Path file = caller.workspace().resolve(WorkspacePath.parse(path)).normalize();
        if (!isInBounds(file)) {
            throw denial(outside(file));
        } else if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new Failure(Code.FILE_NOT_FOUND, file + " is not a readable file", "check the path");
        }
        return file;
    }

    /** The value of a named secret, for a field of a document with that origin. */
    public String secret(String name, String origin) {
        BrowserSettings.Secret secret = settings.secrets().get(name);
        if (secret == null) {
            Set<String> names = new TreeSet<>(settings.secrets().keySet());
            throw Failure.invalid(
                    "no secret has that name",
                    names.isEmpty()
                            ? "ask the user to add it under browser.secrets, and to trust the project if it is there"
                            : "use one of " + String.join(", ", names));
        }
        OriginPattern here = OriginPattern.ofUrl(origin).orElse(null);
        if (here == null || OriginPattern.parseAll(secret.origins()).stream().noneMatch(one -> one.covers(here))) {
            throw denial("the secret " + name + " is for " + String.join(", ", secret.origins())
                    + ", but this belongs to " + Texts.cut(origin, 100));
        }
        return secret.resolve(caller.environment())
                .orElseThrow(() -> denial("the secret " + name + " names an environment variable that is not set"));
    }

    /** Like {@code https://example.com:8443}, for an http or https URL. */
    public static Optional<String> originOf(String url) {
        return OriginPattern.ofUrl(url).map(OriginPattern::toString);
    }

    /** Whether the user has said that this origin's certificate need not be valid. */
    public boolean acceptsAnyCertificateOf(String url) {
        return anyCovers(settings.insecureOrigins(), url.replaceFirst("^wss:", "https:"));
    }

    private static boolean anyCovers(List<String> patterns, String url) {
        return OriginPattern.ofUrl(url)
                .filter(origin -> OriginPattern.parseAll(patterns).stream().anyMatch(one -> one.covers(origin)))
                .isPresent();
    }

    /** The names of the secrets that may be used at the URL's origin. */
    public List<String> secretsFor(String url) {
        return settings.secrets().entrySet().stream()
                .filter(named -> anyCovers(named.getValue().origins(), url))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    boolean hasLogins() {
        return settings.secrets().values().stream().anyMatch(secret -> secret.username() != null)
                || proxy().map(BrowserProxy::login).isPresent();
    }

    Optional<HttpLogin> loginFor(String origin) {
        return secretsFor(origin).stream()
                .flatMap(name -> loginOf(requireNonNull(settings.secrets().get(name))).stream())
                .findFirst();
    }

    private Optional<HttpLogin> loginOf(BrowserSettings.Secret secret) {
        return Optional.ofNullable(secret.username())
                .flatMap(username ->
                        secret.resolve(caller.environment()).map(password -> new HttpLogin(username, password)));
    }

    /** Fails if the setting is malformed, so that no request goes around a proxy that the user meant to have. */
    public Optional<BrowserProxy> proxy() {
        return Optional.ofNullable(settings.proxy())
                .map(written -> BrowserProxy.parse(
                        EnvPlaceholders.fill(written, caller.environment()), settings.proxyBypass()));
    }

    /** Teaches the mask every configured secret. */
    public void addSecretsTo(SecretMask mask) {
        settings.secrets()
                .forEach((name, secret) -> secret.resolve(caller.environment())
                        .ifPresent(value -> mask.hide(value, "[secret:" + name + "]")));
        settings.secrets()
                .forEach((name, secret) ->
                        loginOf(secret).ifPresent(login -> mask.hide(login.encoded(), "[secret:" + name + "]")));
        Failure.tolerating(this::proxy)
                .flatMap(proxy -> proxy)
                .map(BrowserProxy::login)
                .ifPresent(login -> mask.hidePassword(login.password()));
    }

    private Optional<String> originRefusal(String url) {
        if (!limitsOrigins()) {
            return Optional.empty();
        }
        OriginPattern origin = OriginPattern.ofUrl(url).orElse(null);
        if (origin == null) {
            return Optional.of("the URL has no clear origin");
        } else if (denied.stream().anyMatch(one -> one.covers(origin))) {
            return Optional.of(origin + " is in denied_origins");
        } else if (allowed != null && allowed.stream().noneMatch(one -> one.covers(origin))) {
            return Optional.of(origin + " is not in allowed_origins");
        }
        return Optional.empty();
    }

    private Optional<String> fileRefusal(String url) {
        Matcher parts = FILE_URL.matcher(url.replace('\\', '/'));
        if (!parts.matches()) {
            return Optional.of("the file URL names no path on this machine");
        }
        try {
            String escaped = parts.group(1).replace("+", "%2B").replaceAll("%(?![0-9a-fA-F]{2})", "%25");
            String path = URLDecoder.decode(escaped, UTF_8);
            Path file = Path.of(File.separatorChar == '\\' ? path.substring(1) : path)
                    .normalize();
            return isInBounds(file) ? Optional.empty() : Optional.of(outside(file));
        } catch (InvalidPathException _) {
            return Optional.of("the file URL names no path on this machine");
        }
    }

    private static String outside(Path file) {
        return Texts.oneLine(file.toString()) + " is outside the workspace and file_roots";
    }

    private boolean isInBounds(Path file) {
        Path real = real(file);
        return Stream.concat(
                        Stream.of(caller.workspace()),
                        settings.fileRoots().stream()
                                .map(root -> caller.folders().resolve(caller.workspace(), root)))
                .anyMatch(root -> real.startsWith(real(root.normalize())));
    }

    /** The path with its links followed as far as it exists. */
    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException _) {
            Path parent = path.getParent();
            return parent == null ? path : real(parent).resolve(requireNonNull(path.getFileName()));
        }
    }

    private static String schemeOf(String url) {
        Matcher scheme = SCHEME.matcher(url);
        return scheme.lookingAt() ? scheme.group(1).toLowerCase(Locale.ROOT) : "";
    }
}
