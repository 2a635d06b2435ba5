package dev.deskhand.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ToolReply;
import org.junit.jupiter.api.Test;

class PageTypingIT extends SharedBrowserFixture {
    /** Its text area is only a way in. Typed lines are indented, and pasted ones are not. */
    private static final String EDITOR = """
            <div><pre id=view></pre><textarea id=way aria-label=Script></textarea></div><script>
            let text = 'first draft\\n', everything = false;
            const put = more => { view.textContent = text = everything ? more : text + more; everything = false; way.value = '' };
            put('');
            way.addEventListener('keydown', e => { if (e.ctrlKey && e.key == 'a') { everything = true; e.preventDefault() } });
            way.addEventListener('input', () => put(way.value.replaceAll('\\n', '\\n\\t')));
            way.addEventListener('paste', e => { e.preventDefault(); put(e.clipboardData.getData('text/plain')) });
            </script>""";

    private static boolean verified(ToolReply reply) {
        return reply.metadata().path("verified").asBoolean();
    }

    @Test
    void aPageThatCollectsKeysGetsThemAndOneThatDoesNotGetsTheTextWhole() {
        user.show("""
                <input id=shell aria-label=Prompt><input aria-label=Note oninput="notes.push(value)"><script>
                let keys = ''; notes = [];
                shell.addEventListener('keydown', e => { if (e.key == 'Enter') ran = keys; else if (e.key.length == 1) keys += e.key })
                </script>""");
        user.ok("browse_type", "{target: 'Prompt', text: 'cat Å.txt', submit: true}");
        user.ok("browse_type", "{target: 'Note', text: 'abc'}");
        user.ok("browse_type", "{target: 'Note', text: 'de', mode: 'keys'}");
        assertThat(user.eval("ran + '|' + notes")).isEqualTo("cat Å.txt|abc,d,de");
    }

    @Test
    void aCodeIsSpreadOverItsBoxesWhetherOrNotThePageMovesTheFocus() {
        user.show("""
                <p id=moving></p><p id=still role=group aria-label=Card></p><script>
                for (let n = 0; n < 6; n++) moving.insertAdjacentHTML('beforeend',
                  `<input maxlength=1 value=0 aria-label="Box ${n}" oninput="setTimeout(() => this.nextElementSibling?.focus())">`);
                still.innerHTML = '<input maxlength=4>'.repeat(3);
                held = group => [...group.children].map(box => box.value).join()</script>""");
        assertThat(verified(user.ok("browse_type", "{target: 'Box 0', text: '408 153'}")))
                .isTrue();
        user.ok("browse_fill", "{fields: {'label=Card': '1111-2222-3333'}}");
        user.call("browse_type", "{target: 'Box 0', text: '1234567'}").failedWith("invalid_arguments");
        assertThat(user.eval("held(moving) + ' ' + held(still)")).isEqualTo("4,0,8,1,5,3 1111,2222,3333");
    }

    @Test
    void aLongTextDoesNotSpillIntoTheFieldAfterIt() {
        user.show("<label>State <input id=a maxlength=2></label><label>Zip <input id=b maxlength=5></label>");
        ToolReply reply = user.ok("browse_type", "{target: 'label=State', text: 'Arizona', submit: true}");
        assertThat(reply.text()).contains("shortened", "Enter was not pressed").doesNotContain("Ar");
        assertThat(user.eval("a.value + '|' + b.value")).isEqualTo("Ar|");
    }

    @Test
    void anEditorWithADocumentOfItsOwnEndsWithExactlyTheText() {
        user.show(EDITOR);
        assertThat(verified(user.ok("browse_type", "{target: 'Script', text: %s}", "if a:\n  b\n")))
                .isTrue();
        assertThat(verified(user.ok("browse_type", "{target: 'Script', text: %s, clear: false}", "c\nd")))
                .isTrue();
        assertThat(user.eval("JSON.stringify(text)")).isEqualTo("\"if a:\\n  b\\nc\\nd\"");
        assertThat(verified(user.ok("browse_type", "{target: 'Script', text: %s, mode: 'insert'}", "e\nf")))
                .isFalse();
    }

    @Test
    void aPasteLeavesTheRealClipboardAlone() {
        user.show(EDITOR);
        user.ok("browse_emulate", "{permissions: ['clipboard-read', 'clipboard-write']}");
        user.eval("navigator.clipboard.writeText('mine')");
        user.ok("browse_type", "{target: 'Script', text: 'theirs', mode: 'paste'}");
        assertThat(user.eval("navigator.clipboard.readText().then(held => held + ' ' + text)"))
                .isEqualTo("mine theirs");
    }

    @Test
    void keysThatThePageSendsToAnotherFieldNeverArriveThere() {
        user.show("""
                <input id=a aria-label=First onkeydown="event.key" oninput="b.focus()"><input id=b aria-label=Second>""");
        assertThat(verified(user.ok("browse_type", "{target: 'First', text: 'whole'}")))
                .isTrue();
        assertThat(user.eval("a.value + '|' + b.value")).isEqualTo("whole|");
    }

    @Test
    void aFieldThatIsDrawnAnewAfterEachKeyStillGetsAllTheText() {
        user.show("""
                <p id=host></p><script>
                const draw = value => { host.innerHTML = '<input aria-label=Title onkeydown="event.key">'; host.firstChild.value = title = value };
                draw(''); host.oninput = e => draw(e.target.value); var title</script>""");
        user.ok("browse_type", "{target: 'label=Title', text: 'whole'}");
        assertThat(user.eval("title")).isEqualTo("whole");
    }

    @Test
    void anEditorThatIsTheBodyOfAFrameGetsTheTextAndTheFieldThatHadTheFocusDoesNot() {
        user.show(
                "<input id=subject aria-label=Subject><iframe srcdoc='<body contenteditable aria-label=Letter><p>Dear'></iframe>");
        user.ok("browse_fill", "{fields: {Subject: 'Hello', Letter: %s}}", "One\nTwo");
        assertThat(user.eval("subject.value + '|' + frames[0].document.body.textContent"))
                .isEqualTo("Hello|OneTwo");
    }

    @Test
    void narrowCellsOfATableAreNoCodeBoxes() {
        user.show("<table><tr>" + "<td><input style='width:20px'>".repeat(4) + "</table>");
        user.ok("browse_type", "{target: 'css=td:first-child input', text: '1250'}");
        assertThat(user.eval("[...document.querySelectorAll('input')].map(cell => cell.value).join()"))
                .isEqualTo("1250,,,");
    }

    @Test
    void aFailureSaysThatTheEarlierTextIsGone() {
        user.show("<input aria-label=Age value=42 oninput=\"value = value.replace(/\\D/g, '')\">");
        assertThat(user.call("browse_type", "{target: 'Age', text: 'old'}")
                        .failedWith("not_actionable")
                        .text())
                .contains("lost the 2 characters");
    }

    @Test
    void aReadOnlyDateFieldIsSetThroughItsCalendar() {
        user.show("""
                <input id=day aria-label=Day readonly onclick="draw()"><div id=sheet></div><script>
                let month = 10;
                function draw() {
                  sheet.innerHTML = '<button aria-label="Next month" onclick="month++; draw()">›</button>';
                  for (let date = new Date(2030, month, 1); date.getMonth() == month % 12; date.setDate(date.getDate() + 1)) {
                    const name = date.toLocaleDateString('en-US', {dateStyle: 'long'});
                    sheet.innerHTML += `<button aria-label="${name}" onclick="day.value = ariaLabel; sheet.innerHTML = ''">${date.getDate()}</button>`;
                  }
                }</script>""");
        assertThat(verified(user.ok("browse_fill", "{fields: {Day: '2031-02-14'}, timeout_ms: 60000}")))
                .isTrue();
        assertThat(user.eval("day.value")).isEqualTo("February 14, 2031");
        assertThat(user.call("browse_type", "{target: 'label=Day', text: '2020-01-01'}")
                        .failedWith("not_actionable")
                        .text())
                .contains("does not turn to that day");
    }
}
