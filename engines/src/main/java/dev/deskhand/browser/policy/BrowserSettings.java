package dev.deskhand.browser.policy;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.config.ConfigSection;
import dev.deskhand.core.document.EnvPlaceholders;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.text.Texts;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code browser} block of the configuration.
 *
 * @param allowedOrigins null allows every origin, and an empty list none
 * @param fileRoots folders besides the workspace that {@code file:} URLs and uploads may use
 * @param insecureOrigins origins whose certificates are accepted unchecked
 */
public record BrowserSettings(
        @Arg @Nullable String executable,
        @Arg @Nullable String firefoxExecutable,
        @Arg(orElse = "cdp") Driver driver,
        @Arg(orElse = "true") boolean headless,
        @Arg @Nullable String profile,
        @Arg @Nullable String cdpUrl,
        @Arg(orElse = "600000", min = 1) long idleTimeoutMs,
        @Arg(max = 10_000) @Nullable List<String> allowedOrigins,
        @Arg(orElse = "[]", max = 10_000) List<String> deniedOrigins,
        @Arg(orElse = "[]", max = 100) List<String> fileRoots,
        @Arg(orElse = "{}") Map<String, Secret> secrets,
        @Arg(orElse = "[]", max = 100) List<String> insecureOrigins,
        @Arg(verbatim = true, min = 1, max = 2000) @Nullable String proxy,
        @Arg(orElse = "[]", max = 100) List<String> proxyBypass) {

    public static final ConfigSection<BrowserSettings> SECTION =
            new ConfigSection<>("browser", BrowserSettings.class, BrowserSettings::narrowedBy);

    /** What drives Chromium. Playwright always drives WebKit, and Firefox if none is installed. */
    public enum Driver {
        CDP,
        PLAYWRIGHT
    }

    /** A text that a model types by name and never sees. With a user name, it also answers HTTP authentication. */
    public record Secret(
            @Arg(verbatim = true, min = 1, max = 4000) String value,
            @Arg(min = 1, max = 100) List<String> origins,
            @Arg(verbatim = true, max = 200) @Nullable String username) {
        public Secret {
            origins.forEach(OriginPattern::parse);
        }

        /** The value with each {@code {env:NAME}} filled in; empty if one of them is unset. */
        public Optional<String> resolve(Environment environment) {
            boolean allSet = EnvPlaceholders.in(value).stream()
                    .allMatch(name -> environment.get(name).isPresent());
            return allSet ? Optional.of(EnvPlaceholders.fill(value, environment)) : Optional.empty();
        }

        @Override
        public String toString() {
            return "Secret" + origins;
        }
    }

    public BrowserSettings {
        Objects.requireNonNullElse(allowedOrigins, List.<String>of()).forEach(OriginPattern::parse);
        deniedOrigins.forEach(OriginPattern::parse);
        insecureOrigins.forEach(OriginPattern::parse);
        proxyBypass.forEach(BrowserProxy::checkBypass);
        for (String root : fileRoots) {
            if (!root.startsWith("~/") && !WorkspacePath.parse(root).isAbsolute()) {
                throw Failure.invalid("file_roots has the relative path " + Texts.quote(root), "start it with / or ~/");
            }
        }
    }

    private BrowserSettings narrowedBy(BrowserSettings project) {
        List<String> allowed = project.allowedOrigins;
        if (allowedOrigins != null) {
            List<OriginPattern> own = OriginPattern.parseAll(allowedOrigins);
            allowed = Objects.requireNonNullElse(allowed, allowedOrigins).stream()
                    .filter(asked -> own.stream().anyMatch(mine -> mine.covers(OriginPattern.parse(asked))))
                    .toList();
        }
        return new BrowserSettings(
                executable,
                firefoxExecutable,
                driver,
                headless,
                profile,
                cdpUrl,
                idleTimeoutMs,
                allowed,
                Stream.concat(deniedOrigins.stream(), project.deniedOrigins.stream())
                        .distinct()
                        .toList(),
                fileRoots.stream().filter(project.fileRoots::contains).toList(),
                secrets,
                insecureOrigins.stream()
                        .filter(project.insecureOrigins::contains)
                        .toList(),
                proxy,
                proxyBypass);
    }
}
