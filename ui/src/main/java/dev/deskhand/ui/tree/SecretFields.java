package dev.deskhand.ui.tree;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Takes the values of secret fields out of a tree, before anything prints it or matches against it. */
public final class SecretFields {
    private static final Pattern MARKS = Pattern.compile("\\p{M}+");
    private static final Pattern WORDS =
            Pattern.compile("password|passcode|passphrase|passwort|kennwort|contrasena|secret|token"
                    + "|(?<![\\p{L}\\p{N}])(pin|senha|mot\\h+de\\h+passe|api[\\h_-]?key)(?![\\p{L}\\p{N}])");

    private SecretFields() {}

    /** Whether a field of this name holds a secret. */
    public static boolean isSecretName(String name) {
        String decomposed = Normalizer.normalize(name.toLowerCase(Locale.ROOT), Normalizer.Form.NFKD);
        return WORDS.matcher(MARKS.matcher(decomposed).replaceAll("")).find();
    }

    public static Element removedFrom(Element root) {
        return clean(root, false);
    }

    private static Element clean(Element element, boolean besideSecretLabel) {
        // A paragraph may speak of a password without being one.
        boolean prose = element.isNamedByItsText() && element.role() != ElementRole.TEXT_FIELD;
        boolean holdsValue =
                !prose && (element.value() != null || element.role().isTextInput());
        if (element.is(ElementState.PASSWORD) || (holdsValue && (besideSecretLabel || hasSecretName(element)))) {
            return withheld(element);
        }
        List<Element> children = element.children();
        if (children.isEmpty()) {
            return element;
        }
        var cleaned = new ArrayList<Element>(children.size());
        for (int i = 0; i < children.size(); i++) {
            Element child = children.get(i);
            boolean unlabelled = child.name().isEmpty() && child.role().isTextInput();
            cleaned.add(clean(child, unlabelled && (isSecretLabel(children, i - 1) || isSecretLabel(children, i + 1))));
        }
        // A label that is wrapped around its field has the field's text in its name.
        String name = element.name();
        for (int i = 0; i < children.size(); i++) {
            String value = children.get(i).value();
            if (value != null
                    && !value.isBlank()
                    && cleaned.get(i).is(ElementState.SECRET)
                    && element.role() == ElementRole.STATIC_TEXT) {
                name = name.replace(value.strip(), "").strip();
            }
        }
        return element.withName(name).withChildren(cleaned);
    }

    private static boolean hasSecretName(Element element) {
        return element.is(ElementState.SECRET)
                || isSecretName(element.name().isEmpty() ? element.description() : element.name());
    }

    private static boolean isSecretLabel(List<Element> siblings, int index) {
        return index >= 0
                && index < siblings.size()
                && siblings.get(index).role() == ElementRole.STATIC_TEXT
                && isSecretName(siblings.get(index).name());
    }

    /** The element as a secret, whatever its name. */
    public static Element withheld(Element field) {
        var states = EnumSet.of(ElementState.SECRET);
        states.addAll(field.states());
        if (field.value() != null && !field.value().isEmpty()) {
            states.add(ElementState.FILLED);
        }
        // Some toolkits repeat a field's text in its children; its buttons, such as one that reveals it, stay.
        List<Element> buttons = field.children().stream()
                .filter(child -> child.role() == ElementRole.BUTTON || child.role() == ElementRole.SWITCH)
                .map(button -> button.withChildren(List.of()))
                .toList();
        return new Element(
                field.id(), field.role(), field.name(), field.description(), null, states, field.bounds(), buttons);
    }
}
