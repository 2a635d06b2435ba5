package dev.deskhand.bench.browser;

import dev.deskhand.bench.measure.LoopbackSite;
import dev.deskhand.bench.measure.PeerProduct;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Serves tables whose rows each have a text, a link, an input and a button, and starts the contenders. */
final class RowsSite implements AutoCloseable {
    private final LoopbackSite site = new LoopbackSite((address, _) -> {
        if (!address.getPath().startsWith("/rows/")) {
            return LoopbackSite.Page.html("");
        }
        int count = Integer.parseInt(address.getPath().substring("/rows/".length()));
        return LoopbackSite.Page.html(
                page(IntStream.rangeClosed(1, count).mapToObj(RowsSite::row).collect(Collectors.joining())));
    });

    private static String page(String rows) {
        return """
            <!doctype html><title>Rows</title><h1>Rows</h1><div id=said>Nothing saved</div>
            <div style="position:relative"><button id=covered>Covered</button>
            <div id=banner style="position:absolute;inset:0;background:#ccc">Cookie banner</div></div>
            <table>%s</table>
            <script>let saves = 0; function save(row) { said.textContent = `Saved row ${row}, ${++saves} in all` }</script>""".formatted(rows);
    }

    private static String row(int number) {
        return ("<tr><td>Item %1$d<td><a href=/item/%1$d>Open %1$d</a>"
                        + "<td><input aria-label='Note %1$d'><td><button onclick='save(%1$d)'>Save %1$d</button>")
                .formatted(number);
    }

    String url(int rows) {
        return site.url("/rows/" + rows);
    }

    static String chromium(ScratchUser scratch) {
        return scratch.environment().program("chromium").orElseThrow().toString();
    }

    static McpProcess deskhand(ScratchUser scratch) {
        scratch.configure("browser: {executable: " + chromium(scratch) + "}");
        return McpProcess.deskhand(scratch, scratch.environment());
    }

    static McpProcess playwright(ScratchUser scratch) {
        String[] flags = {"--headless", "--isolated", "--no-sandbox", "--executable-path", chromium(scratch)};
        return PeerProduct.PLAYWRIGHT.start(scratch, scratch.environment(), flags);
    }

    @Override
    public void close() {
        site.close();
    }
}
