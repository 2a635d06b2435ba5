package dev.deskhand.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.browser.engine.PageScripts;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PageScriptsTest {
    /** The modules share one scope once they are joined, where a second function silently replaces the first. */
    @Test
    void noTwoModulesDeclareTheSameName() {
        var declaration = Pattern.compile("(?m)^(?:async )?(?:function\\*?|const|let|class) (\\w+)");
        assertThat(declaration.matcher(PageScripts.AGENT).results().map(found -> found.group(1)))
                .contains("elementAt", "agent")
                .doesNotHaveDuplicates();
    }
}
