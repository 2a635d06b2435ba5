package dev.deskhand.app.install;

import dev.deskhand.core.json.Json;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A plug-in file that is wholly ours and loads an adapter. The entry has its {@code adapter} and {@code options}. */
record AdapterLoaderFormat() implements HostFileFormat {
    private static final String HEADER = "// Written by `deskhand install`, which also changes and removes it.";
    private static final Pattern LOADER = Pattern.compile("(?s)const url = (.*?);\\R+const options = (.*?);\\R.*");

    @Override
    public JsonNode parse(String text) {
        Matcher loader = LOADER.matcher(text);
        if (!text.startsWith(HEADER) || !loader.find()) {
            return text.isBlank() ? Json.object() : Json.object().put("foreign", text);
        }
        ObjectNode document = Json.object();
        document.putObject(NAME)
                .set("adapter", Json.parse(loader.group(1)))
                .set("options", Json.parse(loader.group(2)));
        return document;
    }

    @Override
    public JsonNode entryIn(JsonNode document) {
        return document.path(NAME);
    }

    @Override
    public JsonNode restOf(JsonNode document) {
        return document.path("foreign");
    }

    /** The import may fail, so that a host still starts after Deskhand has been moved or deleted. */
    @Override
    public String put(String text, ObjectNode entry) {
        return """
                %s
                const url = %s;
                const options = %s;
                export default async (host) => {
                  const found = await import(url).catch((error) => console.error(`Deskhand is missing: ${error.message}`));
                  return found ? found.adapter(options)(host) : {};
                };
                """.formatted(HEADER, entry.path("adapter"), entry.path("options"));
    }

    @Override
    public String remove(String text, Set<String> kept) {
        return "";
    }
}
