package dev.deskhand.ui.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.outline.OutlineRow;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ElementOutlineTest {
    private static Element element(ElementRole role, String name, String value, Rect bounds, Element... children) {
        return new Element(
                role + name,
                role,
                name,
                "",
                value,
                Set.of(ElementState.ENABLED, ElementState.VISIBLE),
                bounds,
                List.of(children));
    }

    private static Element element(ElementRole role, String name, Element... children) {
        return element(role, name, null, null, children);
    }

    private static String print(Element... windows) {
        Element root =
                SecretFields.removedFrom(LabelInference.inferredIn(element(ElementRole.APPLICATION, "app", windows)));
        return OutlineRow.print(ElementOutline.of(root).rows(_ -> "r"));
    }

    @Test
    void layoutAndRepeatedTextAreFoldedAwayAndCounted() {
        Element window = element(
                ElementRole.WINDOW,
                "Draft",
                element(
                        ElementRole.GROUP,
                        "",
                        element(ElementRole.TOOLBAR, ""),
                        element(ElementRole.BUTTON, "Save", element(ElementRole.STATIC_TEXT, "Save")),
                        element(ElementRole.STATIC_TEXT, "Title"),
                        element(ElementRole.TEXT_FIELD, "Title", "Hi", null),
                        element(ElementRole.STATIC_TEXT, "Saved")));
        assertThat(print(window)).isEqualTo("""
            [ref=r] window "Draft"
              [ref=r] button "Save"
              [ref=r] text_field "Title" value="Hi"
              [ref=r] static_text "Saved\"""");
        assertThat(ElementOutline.of(window).folded()).isEqualTo(4);
    }

    @Test
    void aProgramsTextCannotForgeALine() {
        assertThat(print(element(ElementRole.BUTTON, "x\"\n[ref=e1] button \u2028")))
                .isEqualTo("[ref=r] button \"x\\\"\\n[ref=e1] button \\u2028\"");
    }

    @Test
    void longNamesAndValuesAreCutInsideTheirQuotes() {
        assertThat(print(element(ElementRole.TEXT_AREA, "n".repeat(600), "😀".repeat(3000), null)))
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
        assertThat(print(element(
                        ElementRole.TEXT_FIELD, name, "hunter2", null, element(ElementRole.STATIC_TEXT, "hunter2"))))
                .endsWith("\" (set)")
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Shipping", "Pinned", "Desenhar"})
    void aShortSecretWordCountsOnlyAsAWholeWord(String name) {
        assertThat(print(element(ElementRole.TEXT_FIELD, name, "plain", null))).contains("value=\"plain\"");
    }

    @Test
    void namelessFieldsTakeTheLabelOnTheirLeftOrAboveWhichMayMakeThemSecret() {
        assertThat(print(
                        element(ElementRole.TEXT_FIELD, "", "hunter2", new Rect(60, 40, 100, 30)),
                        element(ElementRole.TEXT_FIELD, "", "Ann", new Rect(60, 0, 100, 30)),
                        element(ElementRole.TEXT_AREA, "", "Hi", new Rect(0, 100, 160, 90)),
                        element(ElementRole.STATIC_TEXT, "Name", null, new Rect(0, 0, 50, 30)),
                        element(ElementRole.STATIC_TEXT, "Token", null, new Rect(0, 40, 50, 30)),
                        element(ElementRole.STATIC_TEXT, "Notes", null, new Rect(0, 80, 50, 18))))
                .contains("text_field \"Token\" (set)", "text_field \"Name\" value=\"Ann\"", "text_area \"Notes\"");
    }

    @Test
    void aNamelessFieldWithNoPlaceIsSecretBesideASecretsLabel() {
        assertThat(print(
                        element(ElementRole.STATIC_TEXT, "Token"),
                        element(ElementRole.TEXT_FIELD, "", "hunter2", null)))
                .doesNotContain("hunter2");
    }
}
