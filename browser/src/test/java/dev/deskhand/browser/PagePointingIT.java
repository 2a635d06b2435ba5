package dev.deskhand.browser;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ToolReply;
import java.awt.Point;
import java.awt.image.BufferedImage;
import org.junit.jupiter.api.Test;

class PagePointingIT extends SharedBrowserFixture {
    private static final String RED_SPOT = """
            <body style="margin:8px;height:5000px" onclick="hits.push(event.target.id)"><script>hits = []</script>
            <div id=frame style="position:absolute;left:200px;top:2900px;width:400px;height:300px">
            <div id=spot style="position:absolute;left:150px;top:100px;width:14px;height:14px;background:#f00"></div></div>""";

    /** The middle of the pixels that have the colour. */
    static Point middleOf(BufferedImage picture, int rgb) {
        long x = 0;
        long y = 0;
        int count = 0;
        for (int row = 0; row < picture.getHeight(); row++) {
            for (int column = 0; column < picture.getWidth(); column++) {
                if ((picture.getRGB(column, row) & 0xFFFFFF) == rgb) {
                    x += column;
                    y += row;
                    count++;
                }
            }
        }
        assertThat(count).as("pixels of colour %06x", rgb).isPositive();
        return new Point((int) (x / count), (int) (y / count));
    }

    private Point redIn(String screenshot) {
        return middleOf(user.ok("browse_screenshot", screenshot).picture(), 0xFF0000);
    }

    private ToolReply clickAt(Point pixel) {
        return user.ok("browse_click", "{x: %s, y: %s}", pixel.x, pixel.y);
    }

    @Test
    void aPixelOfAScrolledAShrunkOrACroppedScreenshotIsClickedWhereItWasShown() {
        user.show(RED_SPOT);
        assertThat(clickAt(redIn("{full_page: true}")).text()).contains("<div#spot>");
        clickAt(redIn("{}"));
        clickAt(redIn("{selector: '#frame'}"));
        Point seen = redIn("{}");
        user.ok("browse_scroll", "{to: 'top'}");
        assertThat(clickAt(seen).text()).contains("scrolled back");
        assertThat(user.eval("hits.join()")).isEqualTo("spot,spot,spot,spot");
        user.call("browse_click", "{x: 9000, y: 5}").failedWith("invalid_arguments");
        user.call("browse_click", "{x: 5}").failedWith("invalid_arguments");
        user.call("browse_click", "{x: 5, y: 5, target: 'css=#spot'}").failedWith("invalid_arguments");
    }

    @Test
    void soIsAPixelOfAPhoneWhichZoomsThePageOut() {
        user.ok("browse_open", "{}");
        user.ok("browse_emulate", "{device: 'iphone'}");
        for (String head :
                new String[] {"", "<meta name=viewport content='width=device-width,initial-scale=1'><hr width=1200>"}) {
            user.show(head + RED_SPOT);
            user.ok("browse_scroll", "{target: 'css=#spot'}");
            clickAt(redIn("{}"));
            user.click("css=#spot");
            clickAt(redIn("{full_page: true}"));
            assertThat(user.eval("hits.join()")).as(head).isEqualTo("spot,spot,spot");
        }
    }

    @Test
    void withNoScreenshotPixelsAreThoseOfTheViewportForTheWheelAndTheHoverToo() {
        user.show("""
                <body style="margin:0;height:3000px" onmousemove="over = event.clientX + ',' + event.clientY">
                <div id=pane style="position:fixed;left:500px;width:200px;height:200px;overflow:auto"><div style="height:900px"></div></div>""");
        user.ok("browse_scroll", "{x: 100, y: 100, delta_y: 300}");
        user.ok("browse_scroll", "{x: 550, y: 100, delta_y: 120}");
        user.ok("browse_hover", "{x: 31, y: 47}");
        patiently()
                .untilAsserted(() -> assertThat(user.eval("[scrollY, pane.scrollTop, over].join()"))
                        .isEqualTo("300,120,31,47"));
    }

    @Test
    void wordsOfAParagraphAreClickedAndSelectedAsThoseWords() {
        user.show("""
                <p style="width:300px;margin-top:2000px">The tide turns at <b>half</b> past six, and the ferry leaves at half past nine,
                unless the wind is from the north.</p><textarea id=note>one two three</textarea>
                <script>onclick = e => { const at = document.caretPositionFromPoint(e.clientX, e.clientY);
                  word = /\\S*$/.exec(at.offsetNode.data.slice(0, at.offset))[0] + /\\S*/.exec(at.offsetNode.data.slice(at.offset))[0] }</script>""");
        user.click("wind");
        assertThat(user.eval("word")).isEqualTo("wind");
        user.call("browse_click", "{target: 'past'}").failedWith("ambiguous_target");
        user.ok("browse_click", "{select_text: 'at half past six'}");
        assertThat(user.eval("getSelection().toString()")).isEqualTo("at half past six");
        user.ok("browse_click", "{target: 'past nine', select_text: 'past'}");
        assertThat(user.eval("getSelection().focusNode.data.substr(getSelection().focusOffset, 5).trim()"))
                .isEqualTo("nine");
        user.ok("browse_click", "{target: 'css=#note', select_text: 'two'}");
        assertThat(user.eval("note.selectionStart + '-' + note.selectionEnd")).isEqualTo("4-7");
        user.call("browse_click", "{target: 'css=#note', select_text: 'four'}").failedWith("element_not_found");
    }

    @Test
    void aDragThatNeedsALongPressGetsOneAndWithoutItFails() {
        user.show("""
                <h2 id=parcel style="user-select:none">Parcel</h2><h2 id=van>Van</h2><p id=load>empty</p><script>
                let down, lifted = null;
                parcel.onpointerdown = e => { down = e.timeStamp; lifted = null };
                onpointermove = e => { if (e.buttons) lifted ??= e.timeStamp - down >= wait };
                van.onpointerup = () => { if (lifted) load.append('+') }; wait = 1e9</script>""");
        assertThat(user.call("browse_drag", "{from: 'Parcel', to: 'Van', hold_ms: 0}")
                        .failedWith("not_actionable")
                        .text())
                .contains("dropped nothing");
        user.eval("wait = 400");
        user.ok("browse_drag", "{from: 'Parcel', to: 'Van'}");
        user.eval("wait = 900");
        user.ok("browse_drag", "{from: 'Parcel', to: 'Van', hold_ms: 1000}");
        assertThat(user.eval("load.textContent")).isEqualTo("empty++");
    }

    @Test
    void aClockThatTicksIsNoSignOfADrop() {
        user.show("""
                <h2 style="user-select:none">Parcel</h2><h2>Wall</h2><p id=clock>0</p>
                <script>onpointermove = () => clock.textContent++; setInterval(() => clock.textContent++, 50)</script>""");
        user.call("browse_drag", "{from: 'Parcel', to: 'Wall', hold_ms: 0}").failedWith("not_actionable");
        user.call("browse_drag", "{x: 30, y: 30, path: [{x: 30, y: 80}], hold_ms: 0}")
                .failedWith("not_actionable");
    }

    @Test
    void aNativeDragThatNothingTakesIsNoSuccess() {
        user.show(
                "<h2 draggable=true ondragstart=\"event.dataTransfer.setData('text', 'x')\">Parcel</h2><h2>Wall</h2>");
        assertThat(user.call("browse_drag", "{from: 'Parcel', to: 'Wall'}")
                        .failedWith("not_actionable")
                        .text())
                .contains("dropped nothing");
    }

    @Test
    void aPathIsDrawnThroughEachOfItsPointsWithOnePress() {
        user.show("""
                <body style="margin:0"><canvas id=pad width=400 height=300></canvas><script>line = [];
                pad.onpointerdown = pad.onpointerup = e => line.push(e.type);
                pad.onpointermove = e => e.buttons && line.push(e.offsetX + ',' + e.offsetY)</script>""");
        user.ok(
                "browse_drag",
                "{x: 100, y: 50, path: [{x: 150, y: 100}, {x: 100, y: 150}, {x: 50, y: 100}], steps: 1}");
        assertThat(user.eval("[...new Set(line)].join(' ')")).isEqualTo("pointerdown 150,100 100,150 50,100 pointerup");
        user.call("browse_drag", "{x: 1, y: 1}").failedWith("invalid_arguments");
    }
}
