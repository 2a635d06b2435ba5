package dev.deskhand.desktop.judge;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code judge} block under {@code computer}. */
public record JudgeSettings(
        @Arg(value = "The protocol that the endpoint speaks", orElse = "openai")
        Api api,

        @Arg(max = 200) String model,

        @Arg(value = "Such as http://127.0.0.1:11434/v1; by default the maker's own", min = 0, max = 2000) @Nullable
        String url,

        @Arg(value = "The environment variable that holds the key", min = 0, max = 200) @Nullable
        String apiKeyEnv) {

    /** The protocols, each with where its maker serves it. */
    public enum Api {
        OPENAI("https://api.openai.com/v1", "/chat/completions"),
        ANTHROPIC("https://api.anthropic.com/v1", "/messages");

        private final String base;
        private final String path;

        Api(String base, String path) {
            this.base = base;
            this.path = path;
        }
    }

    public JudgeSettings {
        if (url != null && !isWebAddress(url)) {
            throw Failure.invalid(
                    "judge.url is not an http or https address without a user or query",
                    "write it like https://host/v1");
        }
    }

    URI address() {
        String base = requireNonNullElse(url, api.base).replaceAll("/+$", "");
        return URI.create(base.endsWith(api.path) ? base : base + api.path);
    }

    /** A maker's usual key goes to that maker alone. */
    Optional<String> keyVariable() {
        return Optional.ofNullable(apiKeyEnv != null || url != null ? apiKeyEnv : api.name() + "_API_KEY");
    }

    private static boolean isWebAddress(String text) {
        try {
            var uri = new URI(text);
            return uri.getHost() != null
                    && uri.getUserInfo() == null
                    && uri.getQuery() == null
                    && uri.getFragment() == null
                    && ("http".equals(uri.getScheme()) || "https".equals(uri.getScheme()));
        } catch (URISyntaxException _) {
            return false;
        }
    }
}
