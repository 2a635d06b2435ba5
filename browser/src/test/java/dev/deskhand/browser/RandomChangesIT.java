package dev.deskhand.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever alters a page's snapshot is named by {@code changes}. Each thing on the page has a word of its own. */
class RandomChangesIT extends SharedBrowserFixture {
    private static final int MUTATIONS = 30;
    private static final Pattern WORD = Pattern.compile("w\\d+x");

    /** Each mutation gives the words of which a report must have one: its subject's, or for a move also its neighbours'. */
    private static final String PAGE = """
            <main></main><script>
            let state, count = 0;
            const below = (limit) => (state = state * 48271 % 2147483647) % limit;
            const pick = (list) => list[below(list.length)];
            const all = (selector) => [...document.querySelectorAll(`main :is(${selector})`)];
            const word = () => `w${++count}x`;
            const wordsOf = (...nodes) => nodes.map(node => node?.outerHTML ?? '').join();
            const things = [
              w => `<button data-leaf>${w}</button>`, w => `<a href=# data-leaf>${w}</a>`, w => `<p data-leaf>${w}</p>`,
              w => `<div data-leaf>${w}</div>`, w => `<h2 data-leaf>${w}</h2>`, w => `<input aria-label=${w}>`,
              w => `<input type=checkbox aria-label=${w}>`,
              w => `<ul><li data-leaf>${w}<li data-leaf>${word()}<li data-leaf>${word()}</ul>`,
              w => `<table><tr><td data-leaf>${w}<td data-leaf>${word()}<tr><td data-leaf>${word()}<td data-leaf>${word()}</table>`,
              w => `<section aria-label=${w} data-box>${thing()}${thing()}</section>`, w => `<div data-box>${thing()}</div>`];
            const thing = () => pick(things)(word());
            const box = () => pick([document.querySelector('main'), ...all('[data-box]')]);
            const block = () => pick(all('main > *, [data-box] > *'));
            const altering = (element, alter) => { if (!element) return ''; const was = wordsOf(element); alter(element); return was + wordsOf(element) };
            const mutations = [
              () => altering(box(), into => into.insertAdjacentHTML(pick(['afterbegin', 'beforeend']), thing())),
              () => altering(pick(all('[data-leaf]:not(td), tr, input')), one => one.remove()),
              () => altering(pick(all('[data-leaf]')), one => one.textContent = word()),
              () => altering(block(), one => one.hidden = !one.hidden),
              () => altering(pick(all('button, input')), one => one.disabled = !one.disabled),
              () => altering(pick(all('input')), one => one.type === 'checkbox' ? one.checked = !one.checked : one.value += 'v'),
              () => altering(pick(all('ul, tbody, [data-box]')), one => one.append(...[...one.children].reverse())),
              () => altering(pick(all('ul, tbody')), one => one.innerHTML = [...one.children].reverse().map(row => row.outerHTML).join('')),
              () => altering(pick(all('li')), one => pick(all('ul')).append(one)) + wordsOf(...all('ul')),
              () => { const [one, into] = [block(), box()]; if (one && !one.contains(into)) into.prepend(one); return wordsOf(one, one?.nextElementSibling) }];
            function begin(seed) { state = seed; document.querySelector('main').innerHTML = Array.from({length: 10}, thing).join('') }
            const mutate = (kind) => mutations[kind % mutations.length]().replaceAll('\\n', '');
            </script>""";

    @ParameterizedTest
    @ValueSource(ints = {17, 4242})
    void anyMutationThatAltersTheSnapshotIsNamed(int seed) {
        user.show(PAGE);
        user.eval("begin(" + seed + ")");
        var random = new Random(seed);
        String before = user.snapshot();
        int altering = 0;
        for (int round = 0; round < MUTATIONS; round++) {
            String script = "window.subject = mutate(" + random.nextInt(1000) + "); 0";
            String report = user.ok("browse_eval", "{expression: %s, observe: 'changes'}", script)
                    .text();
            String after = user.snapshot();
            if (!after.equals(before)) {
                altering++;
                var said = assertThat(wordsIn(report))
                        .as("round %d said\n%s\nof\n%s\nand\n%s", round, report, before, after);
                said.containsAnyElementsOf(wordsIn(user.eval("subject")));
                List<String> old = wordsIn(before);
                said.containsAll(wordsIn(after).stream()
                        .filter(word -> !old.contains(word))
                        .toList());
                assertThat(report).doesNotContain("Nothing changed", "No text or control");
            }
            before = after;
        }
        assertThat(altering).isGreaterThan(MUTATIONS / 2);
    }

    private static List<String> wordsIn(String text) {
        return WORD.matcher(text).results().map(MatchResult::group).toList();
    }
}
