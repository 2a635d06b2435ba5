package dev.deskhand.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.bench.measure.LoopbackSite;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A site whose pages report what is done to them. A page's query is the token of its round. */
final class ReportingSite implements AutoCloseable {
    private final Map<String, Integer> requests = new ConcurrentHashMap<>();
    private final LoopbackSite site = new LoopbackSite(this::answer);

    String url(String page, String token) {
        return site.url("/" + page + "?" + token);
    }

    void receivedOnce(String page, String query) {
        assertThat(requests.get("/" + page + "?" + query))
                .as("requests for %s?%s", page, query)
                .isEqualTo(1);
    }

    static int colour(String token) {
        return token.hashCode() & 0xFFFFFF;
    }

    @Override
    public void close() {
        site.close();
    }

    private LoopbackSite.Page answer(URI address, String body) {
        requests.merge(address.toString(), 1, Integer::sum);
        String token = String.valueOf(address.getQuery());
        return switch (address.getPath()) {
            case "/form" -> LoopbackSite.Page.html(form(token));
            case "/noise" -> LoopbackSite.Page.html(noise(token));
            case "/file" -> LoopbackSite.Page.download(token + ".txt", token);
            default -> LoopbackSite.Page.html("");
        };
    }

    private static String form(String token) {
        return """
        <!doctype html><title>Form</title><h1>%1$s</h1>
        <input aria-label=Name oninput="fetch('/told?typed-' + this.value)">
        <button onclick="fetch('/told?sent-' + document.querySelector('input').value)">Send</button>
        <a href="/file?%1$s">Download</a>""".formatted(token);
    }

    /** Noise makes a large PNG. The square in its corner has a colour that only this round's picture can have. */
    private static String noise(String token) {
        return """
        <!doctype html><title>Noise</title><body style="margin:0"><canvas width=900 height=600></canvas><script>
        const pen = document.querySelector('canvas').getContext('2d'), image = pen.createImageData(900, 600);
        new Uint32Array(image.data.buffer).forEach((_, at, all) => all[at] = 0xFF000000 | Math.random() * 0xFFFFFF);
        pen.putImageData(image, 0, 0); pen.fillStyle = '#%06x'; pen.fillRect(0, 0, 20, 20);
        </script>""".formatted(colour(token));
    }
}
