package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.ui.tree.Element;
import org.junit.jupiter.api.Test;

/** What the elements of a real program must say and do. */
public interface ElementsContract extends CapabilityContract {
    @Test
    default void aWindowsFieldIsReadAndItsValueArrives() {
        hands().type("typed");
        probe().awaitText("typed");
        Element field = fieldOf(probe());
        assertThat(field.value()).isEqualTo("typed");
        assertThat(desktop().elements().verbs(field.id(), soon())).contains(Elements.Verb.SET_VALUE);

        assertThat(desktop().elements().perform(field.id(), Elements.Verb.SET_VALUE, "Zoë 你", soon()))
                .isTrue();

        probe().awaitText("Zoë 你");
        assertThat(other().text()).isEmpty();
        assertThat(desktop()
                        .elements()
                        .read(TreeQuery.of(new ElementScope.Under(field.id())), soon())
                        .root()
                        .value())
                .isEqualTo("Zoë 你");
    }

    @Test
    default void anElementKeepsItsIdAndSharesItWithNoOther() {
        assertThat(fieldOf(probe()).id())
                .isEqualTo(fieldOf(probe()).id())
                .isNotEqualTo(fieldOf(other()).id());
    }

    @Test
    default void aProgramThatDoesNotRunHasNoTree() {
        fails(
                Code.NO_SUCH_APP,
                () -> desktop().elements().read(TreeQuery.of(new ElementScope.AppNamed("no-such-program")), soon()));
    }

    private Element fieldOf(ProbeWindow program) {
        return desktop()
                .elements()
                .read(TreeQuery.of(new ElementScope.InWindow(program.windowId())), soon())
                .root()
                .flattened()
                .stream()
                .filter(element -> element.name().equals("Probe text"))
                .findFirst()
                .orElseThrow();
    }
}
