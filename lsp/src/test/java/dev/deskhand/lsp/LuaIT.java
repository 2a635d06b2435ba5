package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("heavy")
class LuaIT extends LanguageServerContract {
    @Override
    Sample create() {
        project.write("lib.lua", "---@diagnostic disable: lowercase-global\nfunction greet() return 'hi' end\n")
                .write("user.lua", "return \"é😀\" .. greet()\n");
        return new Sample("lib.lua", "user.lua", "extra.lua", "return greet()\n", true);
    }

    @Test
    void coloursAreGivenInHexadecimal() {
        project.write("paint.lua", "return { \"#ff8000\", \"80102030\" }\n");

        assertThat(project.ask("document_colors", "{filePath: 'paint.lua'}")).contains("#ff8000 L0:", "#10203080 L0:");
    }
}
