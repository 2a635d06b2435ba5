package dev.deskhand.lsp.tools;

import dev.deskhand.lsp.catalogue.LanguageServerSpec;
import dev.deskhand.lsp.imports.PythonDottedString;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/** Strings by which a program looks a symbol up while it runs, and which no server therefore counts as uses. */
final class NamingStrings {
    private static final int MAX_CONTEXT = 200;
    private static final Pattern LOOKUP =
            Pattern.compile("(?:\\b(?:(?:get|set|has|del)attr|patch\\.object|spyOn|stub|spy"
                    + "|Reflect\\.(?:get|set|has))\\((?:[^(),]|\\([^()]*\\))+,"
                    + "|\\b(?:attrgetter|methodcaller|getfixturevalue|get(?:Declared)?(?:Method|Field)|(?:Method|Field)ByName)\\("
                    + "|\\busefixtures\\([^)]*"
                    + "|\\b__(?:slots|match_args)__\\s*=\\s*[(\\[][^)\\]]*)\\s*[\"']\\z");

    private static final Pattern SCRIPT_KEY = Pattern.compile("(?:[\\w)\\]]|\\?\\.)\\[[\"']\\z");
    private static final Pattern ENUM_KEY = Pattern.compile("\\b[A-Z]\\w*[a-z]\\w*(?<!Literal)\\[[\"']\\z");

    private NamingStrings() {}

    /** Whether the string picks a member: of any object in JavaScript, and in Python of a class, as of an enum. */
    static boolean isMemberKey(Path file, String text, int offset, String name) {
        String before = text.substring(Math.max(0, offset - MAX_CONTEXT), offset);
        int after = offset + name.length() + 1;
        if (PythonOverrides.applies(file)) {
            return text.startsWith("]", after) && ENUM_KEY.matcher(before).find();
        }
        return LanguageServerSpec.extensionOf(file).matches("[cm]?[jt]sx?")
                && (text.startsWith("]", after)
                        ? SCRIPT_KEY.matcher(before).find()
                        : text.startsWith(" in ", after) && (before.endsWith("'") || before.endsWith("\"")));
    }

    /** Whether the name is a whole string that reflection is given. Of what object, only the running program knows. */
    static boolean isLookedUp(String text, int offset, String name) {
        return offset > 0
                && text.startsWith(text.substring(offset - 1, offset), offset + name.length())
                && LOOKUP.matcher(text.substring(Math.max(0, offset - MAX_CONTEXT), offset))
                        .find();
    }

    /**
     * Whether the name is part of a Python path that leads to it through one of the modules.
     *
     * @param owners the classes between the module and the name
     */
    static boolean leadsThrough(String text, int offset, Collection<Path> modules, List<String> owners) {
        return PythonDottedString.around(text, offset)
                .filter(path -> path.index() > owners.size())
                .filter(path -> path.parts()
                        .subList(path.index() - owners.size(), path.index())
                        .equals(owners))
                .filter(path -> modules.stream()
                        .flatMap(module -> path.rootIfNames(path.index() - owners.size(), module).stream())
                        .anyMatch(path::isImport))
                .isPresent();
    }
}
