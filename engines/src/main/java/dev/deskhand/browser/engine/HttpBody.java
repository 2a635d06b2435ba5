package dev.deskhand.browser.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.text.Texts;

/** What is known of the body of a request or a response. */
public sealed interface HttpBody {
    /** The browser keeps no larger body for us. */
    int MOST_BYTES = 2 << 20;

    /** The browser drops the oldest of a page's bodies beyond this. */
    int MOST_BYTES_IN_ALL = 32 << 20;

    /** The start of a text that has {@code wholeLength} characters. */
    record Text(String text, int wholeLength) implements HttpBody {
        public boolean whole() {
            return text.length() == wholeLength;
        }
    }

    record Binary(int bytes) implements HttpBody {}

    record Missing(String why) implements HttpBody {}

    static HttpBody dropped() {
        return new Missing("the browser has not kept it: it keeps up to " + (MOST_BYTES >> 20) + " MiB of one body, "
                + (MOST_BYTES_IN_ALL >> 20) + " MiB in all, and none of a redirect or a download");
    }

    static HttpBody of(String text) {
        return new Text(text, text.length());
    }

    /** Text, unless it has a zero byte or more than a few bytes that are not UTF-8. */
    static HttpBody of(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        boolean binary =
                text.indexOf(0) >= 0 || text.chars().filter(c -> c == 0xFFFD).count() * 10 > text.length();
        return binary ? new Binary(bytes.length) : of(text);
    }

    default HttpBody cut(int chars) {
        return this instanceof Text(String text, int wholeLength) && text.length() > chars
                ? new Text(Texts.wellFormed(text.substring(0, chars)), wholeLength)
                : this;
    }
}
