package dev.deskhand.browser.engine;

import java.util.List;

/** One header of a request or a response. */
public record HttpHeader(String name, String value) {
    /** The first value under that name, or an empty text. */
    public static String valueIn(List<HttpHeader> headers, String name) {
        return headers.stream()
                .filter(header -> header.name.equalsIgnoreCase(name))
                .map(HttpHeader::value)
                .findFirst()
                .orElse("");
    }
}
