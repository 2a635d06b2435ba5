package dev.deskhand.lsp.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The one spelling of a file's URI. Servers differ in what they escape and in the case of a drive letter, so every URI
 * passes through here before it is compared. Parsing forgives what {@link java.net.URI} would reject.
 */
public final class FileUri {
    private static final Pattern PARTS = Pattern.compile("(?is)file:(?://(?![a-z]:)([^/]*)|//)?(.*)");
    private static final Pattern DRIVE = Pattern.compile("(?s)/?([A-Za-z]):(/.*)?");
    private static final Pattern LONE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
    private static final Pattern PLAIN = Pattern.compile("[\\w./-]*");
    private static final boolean WINDOWS = File.separatorChar == '\\';

    private FileUri() {}

    /** A place in a file system, with forward slashes and nothing escaped. The host is empty unless it is a share. */
    private record Address(String host, String path) {
        static Address of(String host, String path) {
            if (host.isEmpty() && path.startsWith("//")) {
                int end = (path + "/").indexOf('/', 2);
                return of(path.substring(2, end), path.substring(end));
            }
            Matcher drive = DRIVE.matcher(path);
            String rooted = drive.matches()
                    ? "/" + drive.group(1).toLowerCase(Locale.ROOT) + ":" + Objects.toString(drive.group(2), "/")
                    : path.startsWith("/") ? path : "/" + path;
            return new Address(host.equalsIgnoreCase("localhost") ? "" : host.toLowerCase(Locale.ROOT), rooted);
        }

        String uri() {
            int plain = DRIVE.matcher(path).matches() ? "/c:".length() : 0;
            return "file://" + escape(host) + path.substring(0, plain) + escape(path.substring(plain));
        }

        String local(boolean windows) {
            String whole = host.isEmpty() ? path : "//" + host + path;
            if (!windows) {
                return whole;
            }
            return (DRIVE.matcher(whole).matches() ? whole.substring(1) : whole).replace('/', '\\');
        }
    }

    public static String of(Path file) {
        return ofPath(file.toString(), WINDOWS);
    }

    static String ofPath(String path, boolean windows) {
        return Address.of("", windows ? path.replace('\\', '/') : path).uri();
    }

    /** Our spelling of a file URI. A URI of any other scheme stays as it is. */
    public static String canonical(String uri) {
        return parse(uri).map(Address::uri).orElse(uri);
    }

    /** The file that a URI names, if it names one. */
    public static Optional<Path> toPath(String uri) {
        try {
            return pathOf(uri, WINDOWS).map(Path::of);
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }

    static Optional<String> pathOf(String uri, boolean windows) {
        return parse(uri).map(address -> address.local(windows));
    }

    private static Optional<Address> parse(String uri) {
        Matcher parts = PARTS.matcher(uri);
        return parts.matches()
                ? Optional.of(Address.of(unescape(Objects.toString(parts.group(1), "")), unescape(parts.group(2))))
                : Optional.empty();
    }

    private static String escape(String text) {
        if (PLAIN.matcher(text).matches()) {
            return text;
        }
        // The encoder is made for forms, which differ from paths in these four.
        return URLEncoder.encode(text, UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%2F", "/")
                .replace("%7E", "~");
    }

    /** A percent sign without two hexadecimal digits stands for itself. */
    private static String unescape(String text) {
        return !text.contains("%")
                ? text
                : URLDecoder.decode(LONE_PERCENT.matcher(text).replaceAll("%25").replace("+", "%2B"), UTF_8);
    }
}
