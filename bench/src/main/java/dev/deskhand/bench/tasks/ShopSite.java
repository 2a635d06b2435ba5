package dev.deskhand.bench.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.bench.measure.LoopbackSite;
import java.net.URI;
import java.net.URLDecoder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A site with an order form of three pages and a list of invoices, all inside the usual menu and footer. */
final class ShopSite implements AutoCloseable {
    static final String INVOICE = "Invoice for March: 1,240.50 due by 30 April.";

    private final List<String> posted = new CopyOnWriteArrayList<>();
    private final LoopbackSite site = new LoopbackSite(this::answer);

    String url(String path) {
        return site.url(path);
    }

    /** The body of each form that was sent. */
    List<String> posted() {
        return List.copyOf(posted);
    }

    @Override
    public void close() {
        site.close();
    }

    private LoopbackSite.Page answer(URI address, String body) {
        if (!body.isEmpty()) {
            posted.add(URLDecoder.decode(body, UTF_8));
        }
        return switch (address.getPath()) {
            case "/order" -> page("Contact", """
                <form method=post action=/delivery><label>Name <input name=name></label>
                <label>Email <input name=email type=email></label> <label>Phone <input name=phone></label>
                <button>Next</button></form>""");
            case "/delivery" -> page("Delivery", """
                <form method=post action=/review><label>Street <input name=street></label>
                <label>City <input name=city></label>
                <label>Country <select name=country><option>Austria<option>Denmark<option>Norway<option>Spain</select></label>
                <button>Next</button></form>""");
            case "/review" -> page("Review", """
                <form method=post action=/done><label><input type=checkbox name=news> Send me news</label>
                <label><input type=checkbox name=terms> I accept the terms</label> <button>Place order</button></form>""");
            case "/done" -> page("Order 4711 is placed", "<p>Thank you.</p>");
            case "/invoices" -> page("Invoices", """
                <ul><li><a href=/january>January</a><li><a href=/february>February</a><li><a href=/march>March</a></ul>""");
            case "/march" -> LoopbackSite.Page.download("march.txt", INVOICE);
            default -> page("Nothing here", "");
        };
    }

    private static LoopbackSite.Page page(String title, String content) {
        return LoopbackSite.Page.html("""
            <!doctype html><title>%1$s</title>
            <nav><a href=/>Home</a> <a href=/plants>Plants</a> <a href=/tools>Tools</a> <a href=/help>Help</a></nav>
            <main><h1>%1$s</h1>%2$s</main>
            <footer><p>We deliver on working days.</p><a href=/terms>Terms</a> <a href=/privacy>Privacy</a></footer>""".formatted(title, content));
    }
}
