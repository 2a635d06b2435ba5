package dev.deskhand.lsp;

import org.junit.jupiter.api.Tag;

@Tag("heavy")
class BashIT extends LanguageServerContract {
    @Override
    Sample create() {
        project.write("lib.sh", "# shellcheck shell=bash\ngreet() { echo hi; }\n")
                .write("user.sh", "#!/bin/bash\nsource ./lib.sh\necho \"é😀\" && greet\n");
        return new Sample("lib.sh", "user.sh", "extra.sh", "#!/bin/bash\nsource ./lib.sh\ngreet\n", false);
    }

    @Override
    String broken(String text) {
        return text + "echo \"$missing\"\n";
    }
}
