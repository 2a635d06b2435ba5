package dev.deskhand.server.relay;

/**
 * What a running runtime says of itself.
 *
 * @param tokenSource where its token is kept, in words
 */
public record RuntimeStatus(long pid, String version, String url, String tokenSource) {
    GreetingFields into(GreetingFields fields) {
        return fields.with("pid", pid).with("version", version).with("url", url).with("token-source", tokenSource);
    }

    static RuntimeStatus in(GreetingFields fields) {
        return new RuntimeStatus(
                fields.number("pid"), fields.text("version"), fields.text("url"), fields.text("token-source"));
    }
}
