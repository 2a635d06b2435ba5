package dev.deskhand.ui.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.outline.Row;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutlineTest {
    private static Element element(Role role, String name, String value, Rect bounds, Element... children) {
        return new Element(
                role + name, role, name, "", value, Set.of(State.ENABLED, State.VISIBLE), bounds, List.of(children));
    }

    private static Element element(Role role, String name, Element... children) {
        return element(role, name, null, null, children);
    }

    private static String print(Element... windows) {
        Element root = Secrets.removedFrom(Labels.inferredIn(element(Role.APPLICATION, "app", windows)));
        return Row.print(Outline.within(root).rows(_ -> "r"));
    }

    @Test
    void layoutAndRepeatedTextAreFoldedAwayAndCounted() {
        Element window = element(
                Role.WINDOW,
                "Draft",
                element(
                        Role.GROUP,
                        "",
                        element(Role.TOOLBAR, ""),
                        element(Role.BUTTON, "Save", element(Role.STATIC_TEXT, "Save")),
                        element(Role.STATIC_TEXT, "Title"),
                        element(Role.TEXT_FIELD, "Title", "Hi", null),
                        element(Role.STATIC_TEXT, "Saved")));
        assertThat(print(window)).isEqualTo("""
            [ref=r] window "Draft"
              [ref=r] button "Save"
              [ref=r] text_field "Title" value="Hi"
              [ref=r] static_text "Saved\"""");
        assertThat(Outline.from(window).folded()).isEqualTo(4);
    }

    @Test
    void aProgramsTextCannotForgeALine() {
        assertThat(print(element(Role.BUTTON, "x\"\n[ref=e1] button \u2028")))
                .isEqualTo("[ref=r] button \"x\\\"\\n[ref=e1] button \\u2028\"");
    }

    @Test
    void longNamesAndValuesAreCutInsideTheirQuotes() {
        assertThat(print(element(Role.TEXT_AREA, "n".repeat(600), "😀".repeat(3000), null)))
                .isEqualTo("[ref=r] text_area \"" + "n".repeat(512) + "…\" value=\"" + "😀".repeat(2048) + "…\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Password",
                "Your PIN:",
                "CONTRASEÑA",
                "contrasen\u0303a",
                "Mot de passe",
                "access_token",
                "API key"
            })
    void aFieldWithASecretsNameOnlySaysThatItIsSet(String name) {
        assertThat(print(element(Role.TEXT_FIELD, name, "hunter2", null, element(Role.STATIC_TEXT, "hunter2"))))
                .endsWith("\" (set)")
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Shipping", "Pinned", "Desenhar"})
    void aShortSecretWordCountsOnlyAsAWholeWord(String name) {
        assertThat(print(element(Role.TEXT_FIELD, name, "plain", null))).contains("value=\"plain\"");
    }

    @Test
    void namelessFieldsTakeTheLabelOnTheirLeftOrAboveWhichMayMakeThemSecret() {
        assertThat(print(
                        element(Role.TEXT_FIELD, "", "hunter2", new Rect(60, 40, 100, 30)),
                        element(Role.TEXT_FIELD, "", "Ann", new Rect(60, 0, 100, 30)),
                        element(Role.TEXT_AREA, "", "Hi", new Rect(0, 100, 160, 90)),
                        element(Role.STATIC_TEXT, "Name", null, new Rect(0, 0, 50, 30)),
                        element(Role.STATIC_TEXT, "Token", null, new Rect(0, 40, 50, 30)),
                        element(Role.STATIC_TEXT, "Notes", null, new Rect(0, 80, 50, 18))))
                .contains("text_field \"Token\" (set)", "text_field \"Name\" value=\"Ann\"", "text_area \"Notes\"");
    }

    @Test
    void aNamelessFieldWithNoPlaceIsSecretBesideASecretsLabel() {
        assertThat(print(element(Role.STATIC_TEXT, "Token"), element(Role.TEXT_FIELD, "", "hunter2", null)))
                .doesNotContain("hunter2");
    }
}
