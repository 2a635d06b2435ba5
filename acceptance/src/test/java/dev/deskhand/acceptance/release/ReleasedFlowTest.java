package dev.deskhand.acceptance.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.flows.file.Flow;
import dev.deskhand.flows.file.FlowReader;
import dev.deskhand.testkit.SourceTree;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ReleasedFlowTest {
    @Test
    void aFlowThatTheReleaseRecordedOpensWhole() {
        Flow flow = FlowReader.read(
                SourceTree.root().resolve("acceptance/src/test/resources/release-0.1.0/flow/order.yaml"));

        assertThat(flow.inputs())
                .containsExactly(Map.entry("name", Optional.of("Zoë \"Z\" ${x}")), Map.entry("key", Optional.empty()));
        assertThat(flow.steps().stream().map(step -> step.line() + " " + step.tool() + " " + step.arguments()))
                .containsExactlyElementsOf("""
                        7 browse_open {"url":"http://127.0.0.1:33361/order"}
                        9 browse_type {"target":"role=textbox[name=\\"Name\\"s]","text":"${name}"}
                        12 browse_type {"target":"role=textbox[name=\\"Key\\"s]","text":"${key}"}
                        15 browse_select {"target":"role=combobox[name=\\"Size\\"s]","values":["1.50"]}
                        18 browse_click {"target":"role=checkbox[name=\\"Gift\\"s]"}
                        20 browse_click {"target":"role=button[name=\\"Save\\"s]"}
                        22 browse_wait {"text":"Saved for","timeout_ms":5000}
                        25 computer_start {"image":"desktop","session_id":"c1"}
                        29 stop {"reason":"a call of computer_click could not be recorded: the point (40, 50) was in no window, and on no item of a menu"}
                        32 stop {"reason":"a call of computer_key could not be recorded: no window had the focus"}
                        """.lines().toList());
    }
}
