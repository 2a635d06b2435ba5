package dev.deskhand.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.LibraryApps;
import dev.deskhand.testkit.TestWaits;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Tables and grids, and reads that hold only a part. */
class PageTablesIT extends SharedBrowserFixture {
    private String read(String arguments) {
        return user.ok("browse_read", arguments).text();
    }

    @Test
    void spannedCellsAreEachUnderTheirOwnHeading() {
        user.show("""
                <table><tr><th rowspan=2>Team<th colspan=2>Goals<tr><th>For<th>Against
                <tr><td rowspan=2>Reds<td>3<td>1<tr><td>0<td>2<tr><td>Blues<td colspan=2>Postponed</table>""");
        String table = """
                | Team | Goals / For | Goals / Against |
                | --- | --- | --- |
                | Reds | 3 | 1 |
                | Reds | 0 | 2 |
                | Blues | Postponed | Postponed |""";

        assertThat(read("{format: 'table'}")).endsWith(table);
        assertThat(read("{}")).endsWith(table);
        assertThat(read("{format: 'text'}")).contains("Reds\t0\t2");
        assertThat(user.snapshot()).contains("- row \"Reds\" | \"0\" | \"2\"");
    }

    @Test
    void aCellHoldsWhatItsFieldHolds() {
        user.show("<table><tr><th>Count<th>Paid<tr><td><input value=4><td><input type=checkbox checked></table>");

        assertThat(read("{format: 'table'}")).endsWith("| 4 | [x] |");
    }

    @Test
    void anAriaGridIsATableWithItsTrueSizeAndItsSortOrder() {
        user.show("""
                <div role=grid aria-rowcount=901 aria-colcount=7>
                <div role=row aria-rowindex=1><span role=columnheader>Town</span><span role=columnheader aria-sort=descending>Size</span></div>
                <div role=row aria-rowindex=42><span role=gridcell>Ulm</span><span role=gridcell>5</span></div>
                <div role=row aria-rowindex=41><span role=gridcell>Bern</span><span role=gridcell>8</span></div></div>""");
        String size = "all but rows 40-41 of 900 (901 with headings)";

        assertThat(read("{format: 'table'}"))
                .contains("Sorted by Size descending.", "| Town | Size |\n| --- | --- |\n| Bern | 8 |\n| Ulm | 5 |\n")
                .contains(size, "only 2 of its 7 columns");
        assertThat(user.snapshot()).contains("- grid [rows=900]", "columnheader \"Size\" [sort=descending]", size);
    }

    @Test
    void aGridThatDoesNotNumberItsRowsIsMeasuredAndScrolled() {
        user.show("""
                <div role=table><div role=row><span role=columnheader>Seat</span></div>
                <div id=pane style="height:200px;overflow:auto"><div id=seats style="box-sizing:border-box;height:20000px"></div></div></div>
                <script>(pane.onscroll = () => {
                  const first = Math.min(Math.floor(pane.scrollTop / 20), 988);
                  seats.style.padding = `${first * 20}px 0 ${(988 - first) * 20}px`;
                  seats.innerHTML = Array.from({length: 12}, (_, i) =>
                    `<div role=row style=height:20px><span role=cell>S${first + i + 1}</span></div>`).join('');
                })()</script>""");

        assertThat(read("{format: 'table'}")).contains("| S12 |\n[left out: all but rows 1-12 of about 1000,");
        assertThat(read("{rows: '700-701'}"))
                .contains("| --- |\n| S700 |\n| S701 |\n[left out: all but rows 700-701 of about 1000,");
        assertThat(user.eval("pane.scrollTop")).isEqualTo("0");
        user.call("browse_read", "{rows: '9-2'}").failedWith("invalid_arguments");
    }

    @Test
    void aListThatHoldsOnlyTheLinesInViewSaysSoAndSoDoesAPictureOfAPane() {
        user.show("""
                <div id=pane style="height:100px;overflow:auto"><div id=lines><p>1<p>2<p>3<p>4<p>5</p>
                <div style=height:9000px></div></div></div><h1>End</h1>""");

        assertThat(List.of(user.snapshot(), read("{}")))
                .allSatisfy(reply -> assertThat(reply).contains("<div#lines> holds only the lines near its view"));
        assertThat(read("{selector: 'h1'}")).endsWith("# End");
        assertThat(user.ok("browse_screenshot", "{full_page: true}").text())
                .contains("scrolled out of view in <div#pane>");
        assertThat(user.ok("browse_screenshot", "{selector: '#lines'}").text()).contains("the pane around it hides");
        assertThat(user.ok("browse_screenshot", "{selector: 'h1'}").text()).doesNotContain("left out");
    }

    @Test
    void aPictureOfAPageSaysThatAFrameInItScrolls() {
        String tall = BrowserTestSite.crossSite(site.page("<div style=height:2000px>Terms</div>"));
        user.show("<iframe id=terms src=" + tall + "></iframe><iframe id=brief srcdoc=Hi></iframe>");

        assertThat(user.ok("browse_screenshot", "{full_page: true}").text())
                .contains("scrolled out of view in <iframe#terms>;");
    }

    @Test
    void aGridOfFiveThousandRowsIsSortedAndRead() {
        List<String> byAmount = IntStream.rangeClosed(1, 5000)
                .boxed()
                .sorted(Comparator.comparingInt(order -> order * 7919 % 10007))
                .map(order -> "| " + order + " | Customer " + order + " | ")
                .toList();
        try (var apps = new LibraryApps()) {
            user.ok("browse_open", "{url: %s, timeout_ms: 120000}", apps.url(LibraryApps.App.AG_GRID));
            user.ok("browse_wait", "{text: 'Customer 5', timeout_ms: 60000}");

            String sorted = user.ok("browse_click", "{target: 'Amount', observe: 'changes', timeout_ms: 60000}")
                    .text();

            assertThat(user.eval("state().sort.join()")).isEqualTo("amount asc");
            assertThat(sorted).containsAnyOf("[sort=ascending]", "still working");
            assertThat(byAmount.getFirst()).contains(user.eval("state().first.customer") + " |");
            TestWaits.patiently()
                    .untilAsserted(() -> assertThat(read("{format: 'table'}"))
                            .contains("Sorted by Amount ascending.", "| --- |\n" + byAmount.getFirst(), " of 5000 ")
                            .containsSubsequence(byAmount.subList(0, 8)));
            assertThat(read("{rows: '4961-5000'}"))
                    .containsSubsequence(byAmount.subList(4960, 5000))
                    .contains("all but rows 4961-5000 of 5000 ");
        }
    }
}
